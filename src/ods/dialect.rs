//! Dialects.

use std::collections::BTreeSet;

use super::Parameter;
use super::reading::accessors::{Fields, qualified, record_view};
use super::text::naming::label;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::records::{Dag, DagArg, Record, Records};

record_view! {
    /// A namespace of ops, types and attributes.
    Dialect
}

impl<'r> Dialect<'r> {
    /// The prefix of its ops' names, such as `gpu`.
    pub fn name(self) -> &'r str {
        self.0.text("name")
    }

    /// The one-line description, which may be empty.
    pub fn summary(self) -> &'r str {
        self.0.text("summary")
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// The C++ namespace, such as `::mlir::gpu`.
    pub fn cpp_namespace(self) -> &'r str {
        self.0.text("cppNamespace")
    }

    /// The C++ class without its namespace: `GPUDialect` for the def `GPU_Dialect`.
    pub fn cpp_class(self) -> String {
        self.0.name().replace('_', "")
    }

    /// The C++ class with its namespace.
    pub fn cpp_name(self) -> String {
        qualified(self.cpp_namespace(), &self.cpp_class())
    }

    /// The dialect of an `AttrDef`.
    pub(crate) fn of_attribute(def: Record<'r>) -> Option<Self> {
        def.def("dialect").filter(|_| def.is_a("AttrDef")).map(Self::new)
    }

    /// The dialect that a def is, or that an op, an attribute or a type belongs to.
    pub(crate) fn owning(def: Record<'r>) -> Option<Self> {
        let itself = || def.is_a("Dialect").then_some(def);
        def.def("opDialect").or_else(|| def.def("dialect")).or_else(itself).map(Dialect::new)
    }

    /// All dialects, sorted by def name.
    pub(crate) fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of("Dialect").map(Dialect::new).collect()
    }

    pub(crate) fn has_hook(self, hook: DialectHook) -> bool {
        self.0.flag(match hook {
            DialectHook::AttributeSyntax => "useDefaultAttributePrinterParser",
            DialectHook::TypeSyntax => "useDefaultTypePrinterParser",
            DialectHook::Canonicalizer => "hasCanonicalizer",
            DialectHook::ConstantMaterializer => "hasConstantMaterializer",
            DialectHook::OperationAttributeVerifier => "hasOperationAttrVerify",
            DialectHook::RegionArgumentVerifier => "hasRegionArgAttrVerify",
            DialectHook::RegionResultVerifier => "hasRegionResultAttrVerify",
            DialectHook::InterfaceFallback => "hasOperationInterfaceFallback",
            DialectHook::Destructor => "hasNonDefaultDestructor",
        })
    }

    /// The C++ classes of the dialects that loading this one loads.
    pub fn dependent_dialects(self) -> Vec<&'r str> {
        self.0.list("dependentDialects")
    }

    /// The C++ that it adds to its class, which may be empty.
    pub fn extra_declarations(self) -> &'r str {
        self.0.text("extraClassDeclaration")
    }

    /// The attributes that the dialect attaches to any op, named without its prefix.
    pub(crate) fn discardable_attributes(self) -> Result<Vec<Parameter<'r>>, Diagnostic> {
        // A def such as `UnitAttr` stands for the C++ class of the same name.
        let of_def = |arg: DagArg<'r>| arg.value.as_def().filter(|def| !def.is_anonymous());
        let cpp_type = |arg: DagArg<'r>| arg.value.as_str().or_else(|| Some(of_def(arg)?.name()));
        let read = |(index, arg): (usize, DagArg<'r>)| match (cpp_type(arg), arg.name) {
            (Some(cpp_type), Some(name)) => Ok(Parameter::new(cpp_type, name)),
            _ => {
                let which = label(index, arg.name.unwrap_or(""));
                let message = format!("discardable attribute {which} needs a C++ type and a name");
                let hint = "write it like \"::mlir::UnitAttr\":$name";
                Err(self.0.error(message).with_hint(hint))
            }
        };
        let dag = self.0.read("discardableAttrs");
        dag.into_iter().flat_map(Dag::args).enumerate().map(read).collect()
    }
}

/// Something that a dialect's class declares and other code defines.
#[derive(Clone, Copy)]
pub(crate) enum DialectHook {
    AttributeSyntax,
    TypeSyntax,
    Canonicalizer,
    ConstantMaterializer,
    OperationAttributeVerifier,
    RegionArgumentVerifier,
    RegionResultVerifier,
    InterfaceFallback,
    Destructor,
}

/// The dialects that the input itself defines or adds to, as often as it does.
pub(crate) fn own_dialects(records: &Records) -> impl Iterator<Item = Dialect<'_>> {
    let all = ["Dialect", "Op", "AttrDef", "TypeDef"].map(|class| records.defs_of(class));
    all.into_iter().flatten().filter(|it| it.is_in_input()).filter_map(Dialect::owning)
}

/// The dialect with this name among those that the inputs define.
pub(super) fn named<'r>(name: &str, defined: &[Dialect<'r>]) -> Result<Dialect<'r>, Diagnostic> {
    defined.iter().copied().find(|dialect| dialect.name() == name).ok_or_else(|| {
        let all = || format!("the input defines {}", names(defined)).into();
        let hint = did_you_mean(name, defined.iter().map(|it| it.name())).unwrap_or_else(all);
        Diagnostic::error(format!("there is no dialect `{name}`")).with_hints([hint])
    })
}

/// Their names, for a message.
pub(super) fn names(dialects: &[Dialect]) -> String {
    let names = BTreeSet::from_iter(dialects.iter().map(|it| format!("`{}`", it.name())));
    if names.is_empty() { "no dialect".to_owned() } else { Vec::from_iter(names).join(", ") }
}
