//! How MLIR's versions differ outside ops.

use super::marker::Marker::{self, *};
use super::table::facts;

/// The first sign of 24 in a file that every dialect includes. It dates what is harmless if early.
const STRICT_PROPERTIES: Marker = FieldAdded("Dialect", "useStrictPropertiesInAssemblyFormat");

facts! {
    /// Facts about dialects, attributes, types, enums, interfaces, passes, patterns, bytecode and clauses.
    DefFacts {
        /// A dialect's class declares its parsers and printers only if it is asked to.
        syntax_hooks_on_request: 15;
        /// The methods of a discardable attribute's helper are `const`.
        const_attribute_helpers: 23, FieldRemoved("Dialect", "usePropertiesForAttributes");

        /// An attribute or type has `verifyInvariants`, which tests constraints and predicate traits.
        verifies_parameters: 20, FieldRemoved("TypeConstraint", "cppClassName");
        /// A builder may not declare again a `get` that its class already has.
        refuses_repeated_builders: 22;
        /// The space after a mnemonic is printed with it, and not by the format that follows.
        space_goes_with_mnemonic: 23;
        /// In a `struct`, an `ArrayRefParameter` always has brackets unless it is listed last.
        brackets_arrays_in_structs: 23;

        /// There is a `FieldParser` for an optional enum.
        parses_optional_enums: 20;
        /// The error for an unknown word lists the enum's cases.
        lists_enum_cases: 21;
        /// Bit enums have `|=`, `&=` and `^=`.
        assigns_flags: 22;
        /// The parser of an optional enum leaves a word that is none of its cases.
        leaves_unknown_words: 23;
        /// An enum's parser says if it cannot be the value in a list of keys and values.
        marks_open_ended_parsers: 24, STRICT_PROPERTIES;

        /// An external model defines each overload of a method by the method's own name.
        overloads_keep_names: 23, Added("PureVirtualInterfaceMethod", "StaticInterfaceMethod");
        /// An interface's `Model` says that it is a constant, which MLIR may copy.
        constant_models: 24, STRICT_PROPERTIES;

        /// The function that writes one class to bytecode tells whether an encoding applied.
        bytecode_writers_fail: 23, Added("ArrayWithKnownSize", "DialectAttrOrType");

        /// In the enum of an OpenMP or OpenACC clause, a case's C++ name is its word with a capital
        /// first, and no other.
        capitalized_clause_cases: 15;
    }
}
