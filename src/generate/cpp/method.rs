//! A C++ method, constructor or free function.

use std::borrow::Borrow;
use std::fmt::{Display, Write};

use smallvec::SmallVec;

use super::signature::{Param, Signature};
use super::text::{INDENT, doc_comment, literal};
use crate::generate::writer::Writer;

#[derive(Clone, Debug, Default)]
enum Body {
    /// The user defines it.
    #[default]
    None,
    Inline(String),
    OutOfLine(String),
}

/// A function. It is only declared until it gets a [`body`](Self::body) or an
/// [`inline_body`](Self::inline_body).
#[derive(Clone, Debug)]
pub(crate) struct Method(Box<Parts>);

/// They are boxed, as each step of building a method moves it.
#[derive(Clone, Debug, Default)]
struct Parts {
    signature: Signature,
    /// Written before the return type in the declaration only, such as `static`.
    specifiers: SmallVec<[&'static str; 2]>,
    is_const: bool,
    is_override: bool,
    is_pure: bool,
    is_never_inlined: bool,
    template: Option<String>,
    deprecation: Option<String>,
    doc: String,
    /// What follows a constructor's parameters, from the colon on.
    initializers: String,
    body: Body,
}

impl Method {
    pub fn new(returns: impl AsRef<str>, name: impl AsRef<str>) -> Self {
        let signature = Signature::new(returns.as_ref(), name.as_ref());
        Method(Box::new(Parts { signature, ..Parts::default() }))
    }

    /// A constructor of the class with this name; also `~Name` or `operator T`.
    pub fn constructor(name: impl AsRef<str>) -> Self {
        Method::new("", name)
    }

    fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn param(self, ty: impl AsRef<str>, name: impl AsRef<str>) -> Self {
        self.with(|it| it.signature.add(ty.as_ref(), name.as_ref(), ""))
    }

    pub fn params(mut self, params: impl IntoIterator<Item: Borrow<Param>>) -> Self {
        for param in params {
            let Param { ty, name, default } = param.borrow();
            self.0.signature.add(ty, name, default.as_deref().unwrap_or_default());
        }
        self
    }

    pub fn static_(self) -> Self {
        self.specifier("static")
    }

    /// Adds `constexpr`, `explicit`, `virtual`, `inline` or `friend`.
    pub fn specifier(self, keyword: &'static str) -> Self {
        self.with(|it| it.specifiers.push(keyword))
    }

    pub fn const_(self) -> Self {
        self.with(|it| it.is_const = true)
    }

    pub fn override_(self) -> Self {
        self.with(|it| it.is_override = true)
    }

    /// Ends the declaration of a virtual method in `= 0`.
    pub fn pure(self) -> Self {
        self.with(|it| it.is_pure = true)
    }

    /// Keeps an optimising build from compiling the body again in each caller of the same file.
    pub fn never_inlined(self) -> Self {
        self.with(|it| it.is_never_inlined = true)
    }

    /// Makes it a template over `params`, such as `typename T, int N`.
    pub fn template(self, params: impl Into<String>) -> Self {
        self.with(|it| it.template = Some(params.into()))
    }

    /// Marks it as deprecated if there is a message.
    pub fn deprecated(self, message: Option<&str>) -> Self {
        self.with(|it| it.deprecation = message.map(str::to_owned))
    }

    pub fn doc(self, text: impl Into<String>) -> Self {
        self.with(|it| it.doc = text.into())
    }

    /// Adds `member(value)` to a constructor's initializers.
    pub fn initialize(self, member: &str, value: &str) -> Self {
        let separator = if self.0.initializers.is_empty() { " : " } else { ", " };
        self.with(|it| it.initializers.extend([separator, member, "(", value, ")"]))
    }

    /// Gives it a body that goes with the definitions.
    pub fn body(self, write: impl FnOnce(&mut Writer)) -> Self {
        let mut w = Writer::new(INDENT);
        w.indented(write);
        self.with(|it| it.body = Body::OutOfLine(w.finish()))
    }

    /// Gives it a body that goes with the declaration.
    pub fn inline_body(self, write: impl FnOnce(&mut Writer)) -> Self {
        let mut w = Writer::new(INDENT);
        w.indented(|w| w.indented(write));
        self.with(|it| it.body = Body::Inline(w.finish()))
    }

    /// Gives it the inline body `return value;`.
    pub fn returning(self, value: impl Display) -> Self {
        self.inline_body(|w| w.line_with(|out| _ = write!(out, "return {value};")))
    }

    pub(super) fn signature(&self) -> &Signature {
        &self.0.signature
    }

    /// Whether every call of `other` is also a call of this method, so that `other` is not needed.
    pub fn covers(&self, other: &Method) -> bool {
        let is_static = |method: &Method| method.0.specifiers.contains(&"static");
        (self.0.is_const == other.0.is_const || is_static(self) || is_static(other))
            && self.signature().covers(other.signature())
    }

    /// Writes the declaration, with the body if that is inline.
    pub fn write_declaration(&self, w: &mut Writer) {
        let Parts { doc, deprecation, specifiers, is_override, body, .. } = &*self.0;
        doc_comment(w, doc);
        let head = |out: &mut String| {
            if let Some(message) = deprecation {
                let _ = write!(out, "[[deprecated({})]] ", literal(message));
            }
            specifiers.iter().for_each(|&keyword| out.extend([keyword, " "]));
            self.write_signature(out, "", true);
            if *is_override {
                out.push_str(" override");
            }
            if self.0.is_pure {
                out.push_str(" = 0");
            }
        };
        self.write(w, head, if let Body::Inline(body) = body { Some(body) } else { None });
    }

    /// Writes the definition, if the body is not inline. `owner` is the class, or empty for a
    /// free function.
    pub fn write_definition(&self, w: &mut Writer, owner: &str) {
        let Body::OutOfLine(body) = &self.0.body else { return };
        let head = |out: &mut String| {
            if self.0.is_never_inlined {
                out.push_str("LLVM_ATTRIBUTE_NOINLINE ");
            }
            self.write_signature(out, owner, false);
        };
        self.write(w, head, Some(body));
        w.blank();
    }

    fn write_signature(&self, out: &mut String, owner: &str, with_defaults: bool) {
        self.signature().write(out, owner, with_defaults);
        if self.0.is_const {
            out.push_str(" const");
        }
    }

    fn write(&self, w: &mut Writer, head: impl FnOnce(&mut String), body: Option<&str>) {
        if let Some(params) = &self.0.template {
            w.line(format_args!("template <{params}>"));
        }
        w.line_with(|out| {
            head(out);
            match body {
                None => out.push(';'),
                Some("") => out.extend([&self.0.initializers, " {}"]),
                Some(body) => out.extend([&self.0.initializers, " {\n", body.trim_end()]),
            }
        });
        if body.is_some_and(|body| !body.is_empty()) {
            w.line_with(|out| out.push('}'));
        }
    }
}
