//! The lint on formats that cannot parse what they print.

use super::Lint;

pub(super) const LINTS: &[Lint] = &[];
