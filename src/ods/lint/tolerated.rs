//! Lints on what mlir-tblgen accepts although it is a slip.

use super::Lint;

pub(super) const LINTS: &[Lint] = &[];
