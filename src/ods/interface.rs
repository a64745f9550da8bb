//! Interfaces and their methods.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Parameter;
use super::reading::accessors::{Fields, qualified, record_view};
use super::text::naming::label;
use crate::diagnostic::Diagnostic;
use crate::records::{Dag, DagArg, Record, Records};

/// What can implement an [`Interface`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InterfaceKind {
    /// Ops.
    Op,
    /// Attributes.
    Attr,
    /// Types.
    Type,
    /// Dialects.
    Dialect,
}

record_view! {
    /// A set of C++ methods that ops, attributes or types can implement.
    Interface
}

impl<'r> Interface<'r> {
    /// What can implement it.
    pub fn kind(self) -> InterfaceKind {
        let kinds = [
            ("AttrInterface", InterfaceKind::Attr),
            ("TypeInterface", InterfaceKind::Type),
            ("DialectInterface", InterfaceKind::Dialect),
        ];
        let found = kinds.into_iter().find(|(class, _)| self.0.is_a(class));
        found.map_or(InterfaceKind::Op, |(_, kind)| kind)
    }

    /// The name of the C++ class, without its namespace.
    pub fn name(self) -> &'r str {
        // The field was `cppClassName` before MLIR 15.
        self.0.code("cppInterfaceName").unwrap_or_else(|| self.0.text("cppClassName"))
    }

    /// The C++ namespace, which may be empty.
    pub fn cpp_namespace(self) -> &'r str {
        self.0.text("cppNamespace")
    }

    /// The C++ class with its namespace.
    pub fn cpp_name(self) -> String {
        qualified(self.cpp_namespace(), self.name())
    }

    /// The long description in Markdown, which may be empty.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// Its own methods, without those of its bases.
    pub fn methods(self) -> Vec<Method<'r>> {
        self.0.list("methods").into_iter().map(Method::new).collect()
    }

    pub(super) fn direct_bases(self) -> impl Iterator<Item = Interface<'r>> {
        self.0.list("baseInterfaces").into_iter().map(Interface::new)
    }

    /// All interfaces that it extends, each once and after its own bases.
    pub fn bases(self) -> Vec<Interface<'r>> {
        let direct = |record: Record<'r>| (record, record.list("baseInterfaces").into_iter());
        let mut seen = FxHashSet::from_iter([self.0]);
        let mut path = vec![direct(self.0)];
        let mut finished = Vec::new();
        while let Some((record, bases)) = path.last_mut() {
            match bases.find(|&base| seen.insert(base)) {
                Some(base) => path.push(direct(base)),
                None => {
                    finished.push(Interface::new(*record));
                    path.pop();
                }
            }
        }
        finished.pop();
        finished
    }

    /// All interfaces by def name, without the copies that `DeclareInterfaceMethods` makes.
    pub(super) fn all(records: &'r Records) -> impl Iterator<Item = Self> {
        records.defs_of("Interface").filter(|it| !it.is_a("DeclareInterfaceMethods")).map(Self)
    }
}

record_view! {
    /// A method of an [`Interface`].
    Method
}

impl<'r> Method<'r> {
    /// The name.
    pub fn name(self) -> &'r str {
        self.0.text("name").trim()
    }

    /// The description, which may be empty.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// The C++ return type.
    pub fn return_type(self) -> &'r str {
        self.0.text("returnType")
    }

    /// The parameters. One that is no C++ type, which `tdr check` reports, is left out.
    pub fn parameters(self) -> Vec<Parameter<'r>> {
        let parameter = |arg: DagArg<'r>| {
            let (cpp_type, name) = (arg.value.as_str()?, arg.name.unwrap_or(""));
            Some(Parameter::new(cpp_type, name))
        };
        self.arguments().filter_map(parameter).collect()
    }

    fn arguments(self) -> impl Iterator<Item = DagArg<'r>> {
        self.0.read("arguments").into_iter().flat_map(Dag::args)
    }

    /// Whether it is called on the class rather than on an instance.
    pub fn is_static(self) -> bool {
        self.0.is_a("StaticInterfaceMethod")
    }

    /// Whether each dialect that has the interface must define it. It counts only in a dialect interface.
    pub fn is_pure_virtual(self) -> bool {
        self.0.is_a("PureVirtualInterfaceMethod")
    }

    /// Whether the interface's author defines it in C++. It counts only in a dialect interface.
    pub fn is_declaration(self) -> bool {
        self.0.is_a("InterfaceMethodDeclaration")
    }

    /// The C++ that all implementers share and none can replace.
    pub fn body(self) -> Option<&'r str> {
        self.0.code("body")
    }

    /// The C++ for implementers that do not define the method themselves.
    pub fn default_body(self) -> Option<&'r str> {
        self.0.code("defaultBody")
    }
}

/// An error for each method parameter that is no C++ type.
pub(super) fn errors<'r>(methods: impl IntoIterator<Item = Method<'r>>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for method in IndexSet::<_>::from_iter(methods) {
        for (index, arg) in method.arguments().enumerate() {
            if arg.value.as_str().is_none() {
                let (name, value) = (label(index, arg.name.unwrap_or("")), arg.value.brief());
                let message = format!(
                    "parameter {name} of interface method `{}` is {value}, which is no C++ type",
                    method.name()
                );
                let hint = "write the type as a string, such as \"int\" or \"::mlir::Value\"";
                errors.push(method.record().error(message).with_hint(hint));
            }
        }
    }
    errors
}
