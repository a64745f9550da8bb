//! The functions that generated code shares. A module gets those that it calls.

use crate::generate::writer::Writer;

/// Definitions between double blank lines. One may call only those that come before it.
const HELPERS: &str = include_str!("support.py.in");

/// Writes `body`, and before it the helpers that it needs.
pub(super) fn write_with_helpers(w: &mut Writer, body: impl FnOnce(&mut Writer)) {
    w.blank();
    w.with_preface(body, |body| {
        let mut needed = String::new();
        for helper in HELPERS.replace('\r', "").trim_end().rsplit("\n\n\n") {
            let call = helper.trim_start_matches("def ").split_inclusive('(').next().unwrap_or("");
            let is_called =
                |code: &str| memchr::memmem::find(code.as_bytes(), call.as_bytes()).is_some();
            if is_called(&needed) || body.iter().copied().any(is_called) {
                needed.insert_str(0, &format!("\n{helper}\n\n"));
            }
        }
        needed
    });
}
