//! The functions that generated code shares. A module gets those that it calls.

use std::sync::LazyLock;

use crate::generate::catalogue::{Catalogue, names_with};
use crate::generate::writer::Writer;

/// Definitions between double blank lines. Each name starts with [`PREFIX`].
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let files = [include_str!("support.py.in"), include_str!("constructors.py.in")];
    let texts = files.into_iter().flat_map(|file| file.trim_end().split("\n\n\n")).collect();
    Catalogue::new(texts, |helper| names_with(PREFIX, &[helper]).into_iter().next())
});

const PREFIX: &str = "_ods_";

/// Writes `body`, and before it the helpers that it needs.
pub(super) fn write_with_helpers(w: &mut Writer, body: impl FnOnce(&mut Writer)) {
    w.blank();
    w.with_preface(body, |pieces| {
        let needed = CATALOGUE.needed_by(names_with(PREFIX, pieces));
        needed.into_iter().flat_map(|helper| ["\n", helper, "\n\n"]).collect()
    });
}
