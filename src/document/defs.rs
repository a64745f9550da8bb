//! What a dialect defines beside ops.

use super::{Builder, DeclaredMethod, Enum, ExtraMethod, Location, Trait};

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
        /// Whether its class declares the parser and printer of attributes that ODS generates.
        pub has_default_attribute_syntax: Newer<bool>,
        /// The same for types.
        pub has_default_type_syntax: Newer<bool>,
        /// Its C++ class, such as `::shop::ShopDialect`.
        pub cpp_class: Newer<String>,
        /// That class without its namespace.
        pub class_name: Newer<String>,
        /// The C++ classes of the dialects that loading it loads.
        pub dependent_dialects: Newer<Vec<String>>,
        /// The C++ that it adds to its class.
        pub extra_declarations: Newer<String>,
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
        /// That class without its namespace.
        pub class_name: Newer<String>,
        /// The namespace of that class.
        pub cpp_namespace: Newer<String>,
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
        /// The methods of interfaces that its class declares.
        pub declared_methods: Newer<Vec<DeclaredMethod>>,
        /// The functions in its `extraClassDeclaration`, and in those of its traits.
        pub extra_methods: Newer<Vec<ExtraMethod>>,
        /// The C++ that its traits, and then the def itself, add to its class.
        pub extra_declarations: Newer<String>,
        /// The same for the source file. `$cppClass` stands for the class.
        pub extra_definitions: Newer<String>,
        /// Its custom builders.
        pub builders: Vec<DefBuilder>,
        /// Whether the custom builders are the only ones.
        pub skip_default_builders: bool,
        /// Whether hand-written C++ verifies it.
        pub has_verifier: bool,
        /// The `cpp_type` of the enum that an `EnumAttr` wraps.
        pub r#enum: Option<String>,
        /// Whether ODS generates an accessor for each parameter.
        pub has_accessors: Newer<bool>,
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
        /// The C++ that reads it, unless `FieldParser` does.
        pub parser: Newer<Option<String>>,
        /// Whether it has brackets where a `struct` lists another entry after it.
        pub has_brackets: Newer<bool>,
        /// The name of its accessor.
        pub getter: Newer<String>,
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
}
