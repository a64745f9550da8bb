//! A C++ method, constructor or free function.

use std::fmt::{Display, Write};

use super::text::{INDENT, doc_comment, literal};
use crate::generate::writer::Writer;
use crate::ods::Parameter;
use crate::ods::overloads::Calls;

/// A parameter. Its name may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub ty: String,
    pub name: String,
    pub default: Option<String>,
}

impl Param {
    pub fn new(ty: impl Into<String>, name: impl Into<String>) -> Self {
        Param { ty: ty.into(), name: name.into(), default: None }
    }

    pub fn with_default(self, default: impl Into<String>) -> Self {
        Param { default: Some(default.into()), ..self }
    }
}

impl From<&Parameter<'_>> for Param {
    fn from(given: &Parameter) -> Self {
        Param {
            default: given.default_value.map(str::to_owned),
            ..Param::new(given.cpp_type, given.name)
        }
    }
}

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
#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub name: String,
    /// Empty for constructors, destructors and conversions.
    pub returns: String,
    pub params: Vec<Param>,
    /// Written before the return type in the declaration only, such as `static`.
    specifiers: Vec<&'static str>,
    is_const: bool,
    is_override: bool,
    is_never_inlined: bool,
    template: Option<String>,
    deprecation: Option<String>,
    doc: String,
    initializers: Vec<String>,
    body: Body,
}

impl Method {
    pub fn new(returns: impl Into<String>, name: impl Into<String>) -> Self {
        Method { returns: returns.into(), name: name.into(), ..Method::default() }
    }

    /// A constructor of the class with this name; also `~Name` or `operator T`.
    pub fn constructor(name: impl Into<String>) -> Self {
        Method::new("", name)
    }

    pub fn param(self, ty: impl Into<String>, name: impl Into<String>) -> Self {
        self.params([Param::new(ty, name)])
    }

    pub fn params(mut self, params: impl IntoIterator<Item = Param>) -> Self {
        self.params.extend(params);
        self
    }

    pub fn static_(self) -> Self {
        self.specifier("static")
    }

    /// Adds `constexpr`, `explicit`, `virtual`, `inline` or `friend`.
    pub fn specifier(mut self, keyword: &'static str) -> Self {
        self.specifiers.push(keyword);
        self
    }

    pub fn const_(self) -> Self {
        Method { is_const: true, ..self }
    }

    pub fn override_(self) -> Self {
        Method { is_override: true, ..self }
    }

    /// Keeps an optimising build from compiling the body again in each caller of the same file.
    pub fn never_inlined(self) -> Self {
        Method { is_never_inlined: true, ..self }
    }

    /// Makes it a template over `params`, such as `typename T, int N`.
    pub fn template(self, params: impl Into<String>) -> Self {
        Method { template: Some(params.into()), ..self }
    }

    /// Marks it as deprecated if there is a message.
    pub fn deprecated(self, message: Option<&str>) -> Self {
        Method { deprecation: message.map(str::to_owned), ..self }
    }

    pub fn doc(self, text: impl Into<String>) -> Self {
        Method { doc: text.into(), ..self }
    }

    /// Adds `member(value)` to a constructor's initializers.
    pub fn initialize(mut self, member: &str, value: &str) -> Self {
        self.initializers.push(format!("{member}({value})"));
        self
    }

    /// Gives it a body that goes with the definitions.
    pub fn body(self, write: impl FnOnce(&mut Writer)) -> Self {
        let mut w = Writer::new(INDENT);
        w.indented(write);
        Method { body: Body::OutOfLine(w.finish()), ..self }
    }

    /// Gives it a body that goes with the declaration.
    pub fn inline_body(self, write: impl FnOnce(&mut Writer)) -> Self {
        let mut w = Writer::new(INDENT);
        w.indented(|w| w.indented(write));
        Method { body: Body::Inline(w.finish()), ..self }
    }

    /// Gives it the inline body `return value;`.
    pub fn returning(self, value: impl Display) -> Self {
        self.inline_body(|w| w.line(format_args!("return {value};")))
    }

    /// Whether every call of `other` is also a call of this method, so that `other` is not
    /// needed. Types are compared as they are spelled.
    pub fn covers(&self, other: &Method) -> bool {
        let is_static = |method: &Method| method.specifiers.contains(&"static");
        self.name == other.name
            && (self.is_const == other.is_const || is_static(self) || is_static(other))
            && self.params.split_at_checked(other.params.len()).is_some_and(|(shared, extra)| {
                shared.iter().zip(&other.params).all(|(ours, theirs)| ours.ty == theirs.ty)
                    && extra.first().is_none_or(|param| param.default.is_some())
            })
    }

    pub(super) fn calls(&self) -> Calls {
        Calls::new(&self.name, self.params.iter().map(|it| (it.ty.as_str(), it.default.is_some())))
    }

    /// Writes the declaration, with the body if that is inline.
    pub fn write_declaration(&self, w: &mut Writer) {
        doc_comment(w, &self.doc);
        self.write_template(w);
        let mut head = String::with_capacity(512);
        if let Some(message) = &self.deprecation {
            let _ = write!(head, "[[deprecated({})]] ", literal(message));
        }
        head.extend(self.specifiers.iter().flat_map(|&keyword| [keyword, " "]));
        self.push_signature(&mut head, "", true);
        if self.is_override {
            head.push_str(" override");
        }
        match &self.body {
            Body::Inline(body) => self.write_body(w, head, body),
            _ => w.line(format_args!("{head};")),
        }
    }

    /// Writes the definition, if the body is not inline. `owner` is the class, or empty for a
    /// free function.
    pub fn write_definition(&self, w: &mut Writer, owner: &str) {
        let Body::OutOfLine(body) = &self.body else { return };
        self.write_template(w);
        let mut head = String::with_capacity(512);
        if self.is_never_inlined {
            head.push_str("LLVM_ATTRIBUTE_NOINLINE ");
        }
        self.push_signature(&mut head, owner, false);
        self.write_body(w, head, body);
        w.blank();
    }

    fn write_template(&self, w: &mut Writer) {
        if let Some(params) = &self.template {
            w.line(format_args!("template <{params}>"));
        }
    }

    fn push_signature(&self, out: &mut String, owner: &str, with_defaults: bool) {
        push_type(out, &self.returns);
        if !owner.is_empty() {
            out.extend([owner, "::"]);
        }
        out.extend([&self.name, "("]);
        for (index, param) in self.params.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            if param.name.is_empty() {
                out.push_str(&param.ty);
            } else {
                push_type(out, &param.ty);
                out.push_str(&param.name);
            }
            if let Some(default) = param.default.as_deref().filter(|_| with_defaults) {
                out.extend([" = ", default]);
            }
        }
        out.push_str(if self.is_const { ") const" } else { ")" });
    }

    fn write_body(&self, w: &mut Writer, mut head: String, body: &str) {
        if !self.initializers.is_empty() {
            head.extend([" : ", &self.initializers.join(", ")]);
        }
        if body.is_empty() {
            return w.line(format_args!("{head} {{}}"));
        }
        w.line(format_args!("{head} {{\n{}", body.trim_end()));
        w.line('}');
    }
}

/// Adds a type, and the space that a name after it needs.
pub(super) fn push_type(out: &mut String, ty: &str) {
    out.push_str(ty);
    if !ty.is_empty() && !ty.ends_with(['&', '*', ' ']) {
        out.push(' ');
    }
}
