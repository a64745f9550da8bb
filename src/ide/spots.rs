//! The places where a file's tokens may spell a `$name`.

use std::ops::Range;

use crate::ods::pattern::split_suffix;
use crate::syntax::{Single, Tok};

#[derive(Clone)]
pub(super) struct Spot {
    /// The name, without its `$` or a suffix such as `__0`.
    pub range: Range<usize>,
    /// Whether it is a whole string, as traits take names, and so has no `$`.
    pub is_bare: bool,
    /// Where the innermost statement starts. A record's body is one with it.
    pub statement: u32,
}

pub(super) fn spots(file: &Single, name: &str) -> Vec<Spot> {
    let mut all = every_spot(file);
    all.retain(|spot| file.text()[spot.range.clone()] == *name);
    all
}

/// The cursor may also be on the `$`, or right after the name.
pub(super) fn spot_at(file: &Single, offset: usize) -> Option<Spot> {
    let is_here = |it: &Spot| (it.range.start - 1..=it.range.end).contains(&offset);
    every_spot(file).into_iter().find(is_here)
}

/// The name of a part, which is what may follow the `$` in a dag.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|it: char| !it.is_ascii_digit()) && text.chars().all(is_in_name)
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Each name after a `$`, with its offset. LLVM's own strings also have `${name}`.
pub(super) fn signed_names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let signs = text.match_indices('$').filter(|&(at, _)| !text[..at].ends_with('$'));
    signs.filter_map(|(at, _)| {
        let start = at + 1 + usize::from(text[at + 1..].starts_with('{'));
        let name = text[start..].split(|it| !is_in_name(it)).next()?;
        is_name(name).then_some((start, name))
    })
}

fn every_spot(file: &Single) -> Vec<Spot> {
    let (mut all, mut statement, mut record_end) = (Vec::new(), 0, 0);
    for token in file.tokens() {
        let (start, text) = (token.span.start, file.slice(token.span));
        let mut add = |offset: usize, name: &str, is_bare| {
            let start = start as usize + offset;
            all.push(Spot { range: start..start + name.len(), is_bare, statement });
        };
        match token.kind {
            Tok::DagName => add(1, split_suffix(&text[1..]).0, false),
            Tok::String if is_name(&text[1..text.len() - 1]) => {
                add(1, &text[1..text.len() - 1], true)
            }
            Tok::String | Tok::Code => signed_names(text).for_each(|(at, it)| add(at, it, false)),
            Tok::Def | Tok::Class => (statement, record_end) = (start, file.extent(start).end),
            kind if kind.starts_statement() && start >= record_end => statement = start,
            _ => {}
        }
    }
    all
}
