//! Findings that a hand-written C++ class proves wrong.

use crate::diagnostic::Cause;
use crate::{Diagnostic, Loader};

/// Whether a header beside the finding's file declares the method that it misses.
pub(crate) fn is_refuted(finding: &Diagnostic, loader: &Loader) -> bool {
    let Some(Cause::NoMethod { class, method }) = finding.cause() else { return false };
    let Some(folder) = finding.location().and_then(|at| at.path().parent()) else { return false };
    let mut headers = loader.entries(folder).into_iter().filter(|entry| {
        entry.extension().is_some_and(|it| ["h", "hh", "hpp", "hxx"].iter().any(|one| it == *one))
    });
    headers.any(|header| declares(&loader.read_text(&header).unwrap_or_default(), class, method))
}

fn declares(header: &str, class: &str, method: &str) -> bool {
    let has_word = |text: &str, word: &str| {
        text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == word)
    };
    header.match_indices('{').any(|(open, _)| {
        let head = header[..open].rsplit([';', '{', '}']).next().unwrap_or_default();
        let mut depth = 0;
        let mut parts = header[open..].split_inclusive(['{', '}']).take_while(|part| {
            let is_inside = depth > 0 || *part == "{";
            depth += if part.ends_with('{') { 1 } else { -1 };
            is_inside
        });
        (has_word(head, "class") || has_word(head, "struct"))
            && has_word(head, class)
            && parts.any(|part| has_word(part, method))
    })
}
