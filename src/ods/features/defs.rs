//! How MLIR's versions differ outside ops.

use super::table::facts;

facts! {
    /// Facts about dialects, attributes, types, enums, interfaces, passes, patterns and bytecode.
    DefFacts {
        /// A dialect's class declares its parsers and printers only if it is asked to.
        syntax_hooks_on_request: 15;
    }
}
