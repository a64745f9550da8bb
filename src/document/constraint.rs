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
