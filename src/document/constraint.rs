//! The constraints of an op's parts.

objects! {
    /// The constraint of a region, a successor or a rewrite rule. All constraints have these keys.
    pub struct Constraint {
        /// The constraint as written, such as `SizedRegion<1>`.
        pub name: String,
        /// What it accepts, in words.
        pub summary: String,
        /// Its key in `structures`.
        pub structure: Newer<String>,
    }

    /// The constraint of an operand or a result.
    pub struct TypeConstraint {
        /// The constraint as written, such as `Variadic<I32>`.
        pub name: String,
        /// What it accepts, in words.
        pub summary: String,
        /// The C++ class of the types that it accepts.
        pub cpp_type: String,
        /// The C++ that builds the type, if only one fits.
        pub builder_call: Option<String>,
        /// The attribute that has the group sizes of a `VariadicOfVariadic`.
        pub segment_attribute: Option<String>,
        /// Its key in `structures`.
        pub structure: Newer<String>,
    }

    /// The constraint of an attribute.
    pub struct AttrConstraint {
        /// The constraint as written, such as `OptionalAttr<I64Attr>`.
        pub name: String,
        /// What it accepts, in words.
        pub summary: String,
        /// The constraint inside `OptionalAttr` and similar wrappers, as written.
        pub base: String,
        /// The C++ class that is stored.
        pub cpp_type: String,
        /// The C++ type that the accessor returns.
        pub return_type: Option<String>,
        /// The C++ that builds the attribute from a plain value.
        pub builder_call: Option<String>,
        /// The C++ of its default.
        pub default: Option<String>,
        /// The enum that it holds.
        pub r#enum: Option<Enum>,
        /// Its key in `structures`.
        pub structure: Newer<String>,
        /// The C++ that builds the type of its value, if a format leaves that type out.
        pub implied_type: Newer<Option<String>>,
    }

    /// The constraint of a property.
    pub struct PropConstraint {
        /// The constraint as written, such as `OptionalProp<I64Prop>`.
        pub name: String,
        /// What it accepts, in words.
        pub summary: String,
        /// The constraint inside its wrappers, as written.
        pub base: String,
        /// The C++ type that is stored.
        pub cpp_type: String,
        /// The C++ type that the accessor returns.
        pub return_type: String,
        /// The C++ of its default.
        pub default: Option<String>,
        /// The enum that it holds.
        pub r#enum: Option<Enum>,
        /// Its key in `structures`.
        pub structure: Newer<String>,
        /// The C++ that reads it in a format.
        pub parser: Newer<String>,
    }

    /// An enum.
    pub struct Enum {
        /// Its C++ name, without the namespace.
        pub name: String,
        /// Its full C++ name.
        pub cpp_type: String,
        /// Its summary, as written.
        pub summary: String,
        /// Whether its cases are flags that combine.
        pub is_bit_enum: bool,
        /// The width of its integer. The string enums of MLIR 14 have none.
        pub bit_width: Option<u32>,
        /// Its cases.
        pub cases: Vec<EnumCase>,
        /// How the flags of a bit enum are written.
        pub flag_syntax: Newer<Option<FlagSyntax>>,
        /// The name of its own subclass of `IntegerAttr`, if it has one.
        pub attribute_class: Newer<Option<String>>,
        /// The names of the C++ functions that make it from text, make it from a number, and
        /// turn it into text.
        pub functions: Newer<Vec<String>>,
    }

    /// How a value of a bit enum is written.
    pub struct FlagSyntax {
        /// A `|` or a `,`, perhaps with spaces.
        pub separator: String,
        /// Whether several flags make one quoted string, rather than a list of keywords.
        pub is_quoted: bool,
        /// Whether a group is printed in place of its members, rather than beside them.
        pub prefers_groups: bool,
    }

    /// A case of an enum.
    pub struct EnumCase {
        /// Its name in C++.
        pub symbol: String,
        /// Its spelling in IR.
        pub text: String,
        /// Its value.
        pub value: i64,
    }
}
