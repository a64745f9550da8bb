//! What a dialect defines beside ops.

use super::{Builder, Enum, Location, Parameter, Trait};

objects! {
    /// A dialect.
    pub struct Dialect {
        /// The name of its record.
        pub def: String,
        /// Its name in IR.
        pub name: String,
        /// Its C++ namespace.
        pub cpp_namespace: String,
        /// Where it is defined.
        pub location: Location,
        /// Its summary, as written.
        pub summary: String,
        /// Its description, as written.
        pub description: String,
    }

    /// An `AttrDef` or a `TypeDef`. A faulty one is given as far as it can be read, and one without
    /// a dialect is left out. `tdr check` reports both.
    pub struct AttrOrTypeDef {
        /// The name of its record.
        pub def: String,
        /// Its full name, such as `gpu.dim`. It is empty in older releases of MLIR.
        pub name: String,
        /// The name of its dialect.
        pub dialect: String,
        /// Its keyword in IR, such as `dim`.
        pub mnemonic: Option<String>,
        /// Its C++ class.
        pub cpp_class: String,
        /// Where it is defined.
        pub location: Location,
        /// Its summary, as written.
        pub summary: String,
        /// Its description, as written.
        pub description: String,
        /// Its declarative format.
        pub assembly_format: Option<String>,
        /// Whether hand-written C++ parses and prints it.
        pub has_custom_assembly_format: bool,
        /// Its parameters.
        pub parameters: Vec<DefParameter>,
        /// Its traits and interfaces.
        pub traits: Vec<Trait>,
        /// Its custom builders.
        pub builders: Vec<DefBuilder>,
        /// Whether the custom builders are the only ones.
        pub skip_default_builders: bool,
        /// Whether hand-written C++ verifies it.
        pub has_verifier: bool,
        /// The `cpp_type` of the enum that an `EnumAttr` wraps.
        pub r#enum: Option<String>,
    }

    /// A parameter of an attribute or a type.
    pub struct DefParameter {
        /// Its name.
        pub name: String,
        /// The C++ type that builders take.
        pub cpp_type: String,
        /// The C++ type that its accessor returns.
        pub accessor_type: String,
        /// The C++ type that owns a parsed value, such as `std::string` for `StringRef`.
        pub storage_type: String,
        /// Its summary, as written.
        pub summary: String,
        /// Whether IR may leave it out.
        pub optional: bool,
        /// The C++ of its default.
        pub default: Option<String>,
        /// Whether it is the type of the attribute itself.
        pub is_self_type: bool,
        /// Its key in `structures`, unless it is written as a string.
        pub structure: Option<String>,
    }

    /// A custom builder of an attribute or a type.
    pub struct DefBuilder {
        /// What an op's builder has too.
        #[serde(flatten)]
        pub builder: Builder,
        /// The C++ type that it returns.
        pub return_type: String,
        /// Whether it takes the context from its parameters.
        pub infers_context: bool,
    }

    /// An enum, with where it is defined.
    pub struct EnumDef {
        /// What a constraint's enum has too.
        #[serde(flatten)]
        pub r#enum: Enum,
        /// The name of its record.
        pub def: String,
        /// Where it is defined.
        pub location: Location,
    }

    /// An interface.
    pub struct Interface {
        /// The name of its record.
        pub def: String,
        /// Its C++ name, without the namespace.
        pub name: String,
        /// What can have it.
        pub kind: InterfaceKind,
        /// Its full C++ name.
        pub cpp_class: String,
        /// Where it is defined.
        pub location: Location,
        /// Its description, as written.
        pub description: String,
        /// The `cpp_class` of each interface that it extends.
        pub bases: Vec<String>,
        /// Its own methods, without those of its bases.
        pub methods: Vec<Method>,
    }

    /// A method of an interface.
    pub struct Method {
        /// Its name.
        pub name: String,
        /// Its description, as written.
        pub description: String,
        /// Whether it is static.
        pub r#static: bool,
        /// Whether it is a `PureVirtualInterfaceMethod`.
        pub pure_virtual: Newer<bool>,
        /// Whether it is an `InterfaceMethodDeclaration`.
        pub declaration_only: Newer<bool>,
        /// The C++ type that it returns.
        pub return_type: String,
        /// Its parameters.
        pub parameters: Vec<Parameter>,
        /// The C++ that serves every implementer.
        pub body: Option<String>,
        /// The C++ that serves an implementer that has none of its own.
        pub default_body: Option<String>,
    }

    /// A pass.
    pub struct Pass {
        /// The name of its record.
        pub def: String,
        /// Its name in a pipeline.
        pub name: String,
        /// The C++ class that it derives from.
        pub base_class: String,
        /// Where it is defined.
        pub location: Location,
        /// Its summary, as written.
        pub summary: String,
        /// Its description, as written.
        pub description: String,
        /// The hand-written C++ call that makes it.
        pub constructor: Option<String>,
        /// The C++ classes of the dialects that it needs.
        pub dependent_dialects: Vec<String>,
        /// Its options.
        pub options: Vec<PassOption>,
        /// Its statistics.
        pub statistics: Vec<PassStatistic>,
    }

    /// An option of a pass.
    pub struct PassOption {
        /// Its name in a pipeline.
        pub name: String,
        /// The name of its C++ variable.
        pub cpp_name: String,
        /// Its C++ type, or that of an element if it is a list.
        pub cpp_type: String,
        /// Whether it takes a list.
        pub is_list: bool,
        /// The C++ of its default.
        pub default: Option<String>,
        /// Its description, as written.
        pub description: String,
    }

    /// A statistic of a pass.
    pub struct PassStatistic {
        /// Its name in a report.
        pub name: String,
        /// The name of its C++ variable.
        pub cpp_name: String,
        /// Its description, as written.
        pub description: String,
    }
}

words! {
    /// What an interface is for.
    pub enum InterfaceKind { Op, Attribute, Type, Dialect }
}
