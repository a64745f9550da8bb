//! How MLIR's versions differ in the assembly formats of ops.

use super::marker::Marker::*;
use super::table::facts;

facts! {
    /// Facts about the assembly formats of ops.
    FormatFacts {
        /// A format is refused if an attribute or `attr-dict` could take the text that follows it.
        refuses_ambiguities: 15;
        /// A property has a parser and a printer, so it can stand outside `custom`.
        property_syntax: 20, FieldAdded("Property", "parser");
        /// `prop-dict` leaves out a property that has its default value.
        omits_default_properties: 20, FieldAdded("Property", "parser");
        /// `prop-dict` leaves out the sizes of groups that the parser counts.
        omits_counted_sizes: 20;
        /// A group is left out if its anchor is an optional attribute that holds its default value.
        omits_optional_defaults: 20;
        /// MLIR's parser can read a `-` by itself.
        parses_minus: 20;
        /// `prop-dict` refuses a key that it does not know, where it dropped it.
        refuses_unknown_keys: 21;
        /// An optional attribute can stand only in a group, an `oilist` or `custom`.
        guards_optional_attributes: 23;
        /// After a clause's keyword, its optional attributes must be there.
        clauses_require_attributes: 24;
        /// A dialect can keep its ops' own attributes out of `attr-dict`.
        strict_properties: 24, FieldAdded("Dialect", "useStrictPropertiesInAssemblyFormat");
        /// `prop-dict` is written `<key = value>`, with each value as a format would have it.
        keyed_prop_dict: 24, FieldAdded("Op", "hasCustomPropertiesPrinter");
    }
}

impl FormatFacts {
    /// MLIR means to drop the dialect's field, and then to be strict always.
    pub(crate) fn knows_strict_properties(self) -> bool {
        self.strict_properties || self.keyed_prop_dict
    }
}
