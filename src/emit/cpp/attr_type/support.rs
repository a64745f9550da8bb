//! The C++ that all definitions share, so that a source file compiles it once.

use crate::emit::cpp::namespace;
use crate::emit::writer::Writer;
use crate::ods::attr_type::{Def, Syntax};

/// The namespace of the shared C++.
pub(super) const SUPPORT: &str = "tdr_attr_type";

pub(super) fn write(w: &mut Writer, defs: &[Def]) {
    if defs.iter().filter_map(Def::storage).any(|storage| storage.is_generated) {
        write_once(w, "TDR_ATTR_TYPE_HASHING", include_str!("hashing.inc"));
    }
    if defs.iter().any(|def| matches!(def.syntax, Syntax::Format(_))) {
        write_once(w, "TDR_ATTR_TYPE_PARSING", include_str!("parsing.inc"));
    }
}

/// A source file often includes the definitions of both attributes and types.
fn write_once(w: &mut Writer, guard: &str, text: &str) {
    w.line(format_args!("#ifndef {guard}\n#define {guard}"));
    namespace(w, SUPPORT, |w| w.line(text.trim_end()));
    w.line(format_args!("#endif // {guard}"));
    w.blank();
}
