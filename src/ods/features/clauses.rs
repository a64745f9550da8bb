//! How MLIR's versions differ in the enums that they make of clauses.

use super::table::facts;

facts! {
    /// Facts about the enums of OpenMP's and OpenACC's clauses.
    ClauseFacts {
        /// The C++ name of a case is its word with a capital first, and no other.
        capitalized_cases: 15;
    }
}
