//! Interfaces, and the other C++ methods that a def brings.

use super::{Location, Parameter};

objects! {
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
        /// The functions that its extra declarations give to its own class or to implementers.
        pub extra_methods: Newer<Vec<ExtraMethod>>,
        /// The C++ that it adds to its own class.
        pub extra_declarations: Newer<String>,
        /// The C++ that it adds to its trait, and so to each implementer.
        pub extra_trait_declarations: Newer<String>,
        /// The C++ that it adds to both.
        pub extra_shared_declarations: Newer<String>,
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

    /// A public function in the C++ that a def adds to its class. Constructors, operators and what
    /// a macro declares are left out.
    pub struct ExtraMethod {
        /// Its name.
        pub name: String,
        /// Whether it is static.
        pub r#static: bool,
        /// The C++ type that it returns.
        pub return_type: String,
        /// Its parameters.
        pub parameters: Vec<Parameter>,
    }
}

words! {
    /// What an interface is for.
    pub enum InterfaceKind { Op, Attribute, Type, Dialect }
}
