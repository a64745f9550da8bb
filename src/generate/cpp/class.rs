//! The one model of a C++ class.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::method::Method;
use super::signature::{Param, push_type};
use super::text::{code, doc_comment};
use crate::generate::writer::Writer;
use crate::ods::Trait;
use crate::ods::builders::covering::Overloads;

/// Those of a small op.
const USUAL_MEMBERS: usize = 56;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Public,
    Protected,
    Private,
}

enum Member {
    Method(Method),
    Class(Box<Class>),
    /// A field, a `using` or the user's declarations.
    Code(String),
    /// The place of a method that a later one covers.
    Replaced,
}

/// A class, written as a declaration and as definitions. Members keep the order they were
/// added in, and are public unless they are added [`with_visibility`](Self::with_visibility).
#[derive(Default)]
pub(crate) struct Class {
    name: String,
    is_struct: bool,
    template: Option<String>,
    doc: String,
    parents: Vec<String>,
    members: Vec<(Visibility, Member)>,
    /// The methods, by their positions in `members`.
    overloads: Overloads,
    visibility: Visibility,
}

impl Class {
    pub fn new(name: impl Into<String>) -> Self {
        let (members, overloads) =
            (Vec::with_capacity(USUAL_MEMBERS), Overloads::with_capacity(USUAL_MEMBERS));
        Class { name: name.into(), members, overloads, ..Class::default() }
    }

    pub fn new_struct(name: impl Into<String>) -> Self {
        Class { is_struct: true, ..Class::new(name) }
    }

    /// Makes it a template over `params`. Its methods then need inline bodies.
    pub fn template(self, params: impl Into<String>) -> Self {
        Class { template: Some(params.into()), ..self }
    }

    pub fn doc(self, text: impl Into<String>) -> Self {
        Class { doc: text.into(), ..self }
    }

    /// Adds a public base class.
    pub fn parent(mut self, parent: impl Into<String>) -> Self {
        self.parents.push(parent.into());
        self
    }

    /// The members that `add` adds get this visibility.
    pub fn with_visibility<T>(&mut self, which: Visibility, add: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.visibility, which);
        let result = add(self);
        self.visibility = outer;
        result
    }

    /// Adds a method or constructor, unless an earlier one [covers](Method::covers) it, and
    /// tells whether it did. Earlier ones that the new one covers are dropped.
    pub fn add(&mut self, method: Method) -> bool {
        let calls = method.signature().calls();
        let covers_it =
            |at: usize| matches!(&self.members[at].1, Member::Method(old) if old.covers(&method));
        if self.overloads.covering(&calls).any(covers_it) {
            return false;
        }
        for at in self.overloads.covered_by(&calls) {
            let (_, member) = &mut self.members[at];
            if matches!(member, Member::Method(old) if method.covers(old)) {
                *member = Member::Replaced;
            }
        }
        self.overloads.insert(&calls, self.members.len());
        self.push(Member::Method(method));
        true
    }

    /// Declares what `DeclareOpInterfaceMethods` and its kin ask for, but for a method that is `generated`.
    /// Those that are not static pass through `qualify`. With `names_inherited`, the other methods
    /// get a `using`.
    pub fn declare_interfaces(
        &mut self,
        traits: &[Trait],
        qualify: fn(Method) -> Method,
        generated: Option<&str>,
        names_inherited: bool,
    ) {
        // C++ allows each `using` once, and an interface may be listed twice.
        let mut inherited = IndexSet::new();
        for listed in traits.iter().filter(|listed| listed.declares_methods()) {
            let Some((interface, base)) = listed.interface().zip(listed.cpp_name()) else {
                continue;
            };
            let declared = FxHashSet::from_iter(listed.declared_methods());
            for method in interface.methods().into_iter().filter(|method| method.body().is_none()) {
                if !declared.contains(&method) {
                    // An overload that the class declares would hide the default implementation.
                    inherited.insert(format!("{base}<{}>::{}", self.name, method.name()));
                } else if generated != Some(method.name()) {
                    let own = Method::new(method.return_type(), method.name());
                    let own = own.params(method.parameters().iter().map(Param::from));
                    self.add(if method.is_static() { own.static_() } else { qualify(own) });
                }
            }
        }
        inherited.iter().filter(|_| names_inherited).for_each(|method| self.using(method));
    }

    pub fn methods(&self) -> impl Iterator<Item = &Method> {
        self.members.iter().filter_map(|(_, member)| match member {
            Member::Method(method) => Some(method),
            _ => None,
        })
    }

    pub fn field(&mut self, ty: &str, name: &str) {
        let mut field = String::with_capacity(ty.len() + name.len() + 2);
        push_type(&mut field, ty);
        self.declare(field + name + ";");
    }

    /// Adds `using WHAT;`, for a `what` like `Base::Base` or `Key = int`.
    pub fn using(&mut self, what: impl AsRef<str>) {
        self.declare(["using ", what.as_ref(), ";"].concat());
    }

    /// Adds a nested class.
    pub fn nest(&mut self, class: Class) {
        self.push(Member::Class(Box::new(class)));
    }

    /// Adds C++ to the declaration as it is.
    pub fn declare(&mut self, text: impl Into<String>) {
        self.push(Member::Code(text.into()));
    }

    fn push(&mut self, member: Member) {
        self.members.push((self.visibility, member));
    }

    pub fn write_declaration(&self, w: &mut Writer) {
        doc_comment(w, &self.doc);
        if let Some(params) = &self.template {
            w.line(format_args!("template <{params}>"));
        }
        let keyword = if self.is_struct { "struct" } else { "class" };
        let colon = if self.parents.is_empty() { "" } else { " : public " };
        w.line(format_args!("{keyword} {}{colon}{} {{", self.name, self.parents.join(", public ")));
        let mut current = self.is_struct.then_some(Visibility::Public);
        let members = self.members.iter().filter(|(_, it)| !matches!(it, Member::Replaced));
        for (visibility, member) in members {
            if current.replace(*visibility) != Some(*visibility) {
                w.line(match visibility {
                    Visibility::Public => "public:",
                    Visibility::Protected => "protected:",
                    Visibility::Private => "private:",
                });
            }
            w.indented(|w| match member {
                Member::Method(method) => method.write_declaration(w),
                Member::Class(class) => class.write_declaration(w),
                Member::Code(text) => code(w, text),
                Member::Replaced => {}
            });
            // The user's declarations may have changed the visibility.
            if matches!(member, Member::Code(text) if may_change_visibility(text)) {
                current = None;
            }
        }
        w.line("};");
    }

    /// Writes the bodies that are not inline. They belong in the class's namespace.
    pub fn write_definitions(&self, w: &mut Writer) {
        self.write_definitions_as(w, &self.name);
    }

    fn write_definitions_as(&self, w: &mut Writer, owner: &str) {
        for (_, member) in &self.members {
            match member {
                Member::Method(method) => method.write_definition(w, owner),
                Member::Class(class) => {
                    class.write_definitions_as(w, &format!("{owner}::{}", class.name));
                }
                Member::Code(_) | Member::Replaced => {}
            }
        }
    }
}

fn may_change_visibility(text: &str) -> bool {
    ["public", "protected", "private"].iter().any(|keyword| text.contains(keyword))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_with_defaults_replaces_a_shorter_one() {
        let short = || Method::new("void", "f").param("int", "a");
        let mut class = Class::new("C");
        assert!(class.add(short()));
        assert!(class.add(short().param("char", "b")));
        assert!(class.add(short().params([Param::new("int", "b").with_default("1")])));
        assert!(!class.add(short()));
        assert!(class.add(short().const_()));
        assert_eq!(
            class.methods().map(|f| f.signature().types().len()).collect::<Vec<_>>(),
            [2, 2, 1]
        );
    }

    #[test]
    fn writes_a_declaration_and_definitions() {
        let mut class = Class::new("C").parent("B");
        class.add(Method::constructor("C").initialize("x", "1").inline_body(|_| {}));
        class.declare("private: int y;");
        let make = Method::new("C *", "make").static_().deprecated(Some("no"));
        let count = Param::new("int", "count").with_default("2");
        class.add(make.params([count]).body(|w| w.line("return nullptr;")));
        class.with_visibility(Visibility::Private, |class| class.field("int", "x"));
        let mut w = Writer::new("  ");
        class.write_declaration(&mut w);
        class.write_definitions(&mut w);
        let expected = "class C : public B {\npublic:\n  C() : x(1) {}\n  private: int y;\npublic:\n  \
            [[deprecated(\"no\")]] static C *make(int count = 2);\nprivate:\n  int x;\n};\n\
            C *C::make(int count) {\n  return nullptr;\n}\n\n";
        assert_eq!(w.finish(), expected);
    }
}
