//! How MLIR's versions differ in the assembly formats of ops.

use super::table::facts;

facts! {
    /// Facts about the assembly formats of ops.
    FormatFacts {
        /// A format is refused if an attribute or `attr-dict` could take the text that follows it.
        refuses_ambiguities: 15;
    }
}
