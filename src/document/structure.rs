//! Constraints and traits, taken apart.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

objects! {
    /// A constraint or a trait, taken apart.
    pub struct Structure {
        /// The name of its record, unless it is a `Class<args>`.
        pub def: Option<String>,
        /// The name that its record has in a dump of its input, such as `I32` or `anonymous_7`.
        pub record_name: Newer<String>,
        /// What it is.
        pub kind: StructureKind,
        /// What it accepts, in words.
        pub summary: String,
        /// Its C++ type, as in a constraint.
        pub cpp_type: Option<String>,
        /// Every superclass, depth first. Take the first that you know. ODS's roots, such as
        /// `Type`, `Attr` and `Trait`, are left out unless the def names them. An enum has none.
        pub classes: Vec<Ancestor>,
        /// The key of the constraint directly inside `Variadic`, `Optional`, `OptionalAttr`,
        /// `DefaultValuedAttr`, `ConfinedAttr`, `TypeAlias` or a similar wrapper.
        pub base: Option<String>,
        /// The keys of its alternatives, from `AnyTypeOf<[A, B]>` or from
        /// `Type<Or<[A.predicate, B.predicate]>>`. One that is of no constraint is a `predicate`.
        pub any_of: Vec<String>,
        /// The keys of the parts that must all hold, found in the same way.
        pub all_of: Vec<String>,
        /// The `cpp_type` of the enum that it is or holds. For a wrapper, see its `base`.
        pub r#enum: Option<String>,
        /// The `cpp_class` of its entry in `types`.
        pub type_def: Option<String>,
        /// The `cpp_class` of its entry in `attributes`.
        pub attribute_def: Option<String>,
        /// The `cpp_class` of its entry in `interfaces`.
        pub interface: Option<String>,
        /// The C++ test of a constraint or a trait, unless it has none, or one that is faulty or
        /// has thousands of parts.
        pub condition: Newer<Option<String>>,
    }

    /// A superclass of a structure.
    pub struct Ancestor {
        /// The name of the class.
        pub name: String,
        /// Its arguments by name, defaults included.
        pub arguments: IndexMap<String, Argument>,
    }
}

words! {
    /// What a structure describes. `other` is any other def that is an argument.
    pub enum StructureKind { Type, Attribute, Property, Region, Successor, Trait, Predicate, Other }
}

/// The value of a template argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected the value of a template argument")]
#[non_exhaustive]
pub enum Argument {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A number.
    Int(i64),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Argument>),
    /// A def, by its key in `structures`.
    Def {
        /// The key.
        structure: String,
    },
    /// A dag, `bits` with unset parts, or a `Class<args>` that is no def, as source text.
    Other {
        /// The text.
        written: String,
    },
    /// An argument without a value, because computing it fails or passes a limit.
    Unknown {
        /// Always true.
        unknown: bool,
    },
}
