//! The edits that carry out a diagnostic's hints.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Fix};
use crate::source::Location;
use crate::syntax::{Single, Tok};

pub(crate) struct QuickFix {
    pub title: String,
    pub range: Range<usize>,
    pub text: String,
}

/// Those that change `file`. `is_here` tells its places from those of other files.
pub(crate) fn fixes(
    diagnostic: &Diagnostic,
    file: &Single,
    is_here: impl Fn(&Location) -> bool,
) -> Vec<QuickFix> {
    let places = diagnostic.location().into_iter().chain(diagnostic.trace().map(|(_, at)| at));
    let places = Vec::from_iter(places.filter(|at| is_here(at)).map(Location::range));
    let carry_out = |fix: &Fix| match fix {
        Fix::Replace { written, meant } => Some(QuickFix {
            title: format!("Change `{written}` to `{meant}`"),
            range: find_word(file, &places, written)?,
            text: meant.clone(),
        }),
        Fix::Include(name) => Some(include(file, places.first()?.start, name)),
    };
    diagnostic.fixes().filter_map(carry_out).collect()
}

/// Where `word` stands in one of the places, or else in the statement that one of them starts.
/// If there is a choice, there is no answer.
fn find_word(file: &Single, places: &[Range<usize>], word: &str) -> Option<Range<usize>> {
    let text = file.text();
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let statements = places.iter().map(|it| it.start..file.extent(it.start as u32).end as usize);
    places.iter().cloned().chain(statements).find_map(|place| {
        let starts = text.get(place.clone())?.match_indices(word).map(|(at, _)| place.start + at);
        let mut found = starts.map(|start| start..start + word.len()).filter(|found| {
            !text[..found.start].ends_with(is_in_name) && !text[found.end..].starts_with(is_in_name)
        });
        found.next().filter(|first| first.start == place.start || found.next().is_none())
    })
}

/// Adds a line below the last include that is in force at `needed_at`, or above all statements.
fn include(file: &Single, needed_at: usize, name: &str) -> QuickFix {
    let line = format!("include \"{}\"", name.replace('\\', r"\\").replace('"', "\\\""));
    let (text, tokens) = (file.text(), file.tokens());
    let limit = file.index_at(file.statement_start(needed_at).unwrap_or(needed_at as u32));
    let (mut index, mut last_include, mut first_code) = (0, None, None);
    while index < limit {
        match tokens[index].kind {
            Tok::Include => last_include = Some(index + 1),
            // A region that is still open at the limit, such as a guard, starts things anew.
            Tok::Directive if file.partner(index) >= Some(limit) => first_code = None,
            kind if !kind.is_trivia() => first_code = first_code.or(Some(index)),
            _ => {}
        }
        index = file.partner(index).filter(|&it| index < it && it < limit).unwrap_or(index + 1);
    }
    let (at, added) = match last_include.filter(|&name| name < limit) {
        Some(name) => (end_of_line(file, name), format!("\n{line}")),
        None => {
            let first = first_code.unwrap_or(limit);
            let start =
                |index: usize| tokens.get(index).map_or(text.len(), |it| it.span.start as _);
            let is_attached = |&index: &usize| {
                let gap = &text[tokens[index].span.end as usize..start(index + 1)];
                tokens[index].kind == Tok::Comment && gap.matches('\n').count() < 2
            };
            let comment = (0..first).rev().take_while(is_attached).last();
            (start(comment.unwrap_or(first)), format!("{line}\n\n"))
        }
    };
    QuickFix { title: format!("Add `{line}`"), range: at..at, text: added }
}

/// After this token, and after a comment that follows on its line.
fn end_of_line(file: &Single, index: usize) -> usize {
    let end = file.tokens()[index].span.end as usize;
    let comment = file.tokens().get(index + 1).filter(|next| {
        next.kind == Tok::Comment && !file.text()[end..next.span.start as usize].contains('\n')
    });
    comment.map_or(end, |comment| comment.span.end as usize)
}
