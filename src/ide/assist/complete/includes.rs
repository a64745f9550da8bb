//! The files and folders that an include can go on with.

use std::collections::BTreeSet;
use std::ops::Range;

use super::offers::{CompletionKind, Completions, Offers, Rank};
use crate::ide::Workspace;
use crate::ide::assist::code::Code;
use crate::order::Order;
use crate::source::is_source;
use crate::source::{DiskFiles, FileLookup};

pub(super) fn complete(
    workspace: &mut Workspace,
    code: &Code,
    name: Range<usize>,
    offset: usize,
) -> Completions {
    let (typed, rest) = (&code.source()[name.start..offset], &code.source()[offset..name.end]);
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let end = rest.find('/').map_or(name.end, |slash| offset + slash + 1);
    let mut offers = Offers::new(code.source(), name.start + folder.len()..end, offset);

    let mut seen = BTreeSet::new();
    for root in workspace.include_dirs(code.path) {
        // Includes are also sought in every folder above, and most of those hold other things.
        let is_above = code.path.ancestors().skip(2).any(|above| above == root);
        let is_included_from = |first: &str| code.source().contains(&format!("include \"{first}"));
        let mut entries = DiskFiles.list(&root.join(folder));
        entries.order();
        for entry in entries.into_iter().filter(|entry| entry != code.path) {
            let Some(last) = entry.file_name().and_then(|last| last.to_str()) else { continue };
            let is_writable =
                !last.contains(|it: char| it.is_control() || matches!(it, '"' | '\\'));
            let (label, kind) = match last {
                _ if !is_writable || last.starts_with('.') => continue,
                _ if is_source(last.as_ref()) => (last.to_owned(), CompletionKind::File),
                _ if entry.is_dir() => (format!("{last}/"), CompletionKind::Folder),
                _ => continue,
            };
            if seen.insert(label.clone()) {
                let is_likely = !is_above || !folder.is_empty() || is_included_from(&label);
                offers.add_word(label, if is_likely { Rank::Fits } else { Rank::Unfit }, kind);
            }
        }
    }
    offers.finish()
}
