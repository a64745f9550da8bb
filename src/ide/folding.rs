//! The stretches of lines that an editor can hide.

use std::ops::Range;

use crate::syntax::{Single, Tok};

pub(crate) struct Fold {
    /// From within the line that stays, to within the last line to hide.
    pub range: Range<usize>,
    pub kind: FoldKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FoldKind {
    Code,
    Comment,
    Includes,
    /// A branch of `#ifdef`.
    Region,
}

/// In the order of their starts.
pub(crate) fn folds(file: &Single) -> Vec<Fold> {
    let (text, tokens) = (file.text(), file.tokens());
    let mut folds = Vec::<Fold>::new();
    for (index, token) in tokens.iter().enumerate() {
        let (start, end) = (token.span.start as usize, token.span.end as usize);
        let follows_include = tokens[..index].last().is_some_and(|it| it.kind == Tok::Include);
        let closer = file.partner(index).filter(|&partner| partner > index);
        let (kind, end) = match (token.kind, closer.map(|it| tokens[it].span.start as usize)) {
            (Tok::Directive, Some(closer)) => (FoldKind::Region, before_closer(text, closer)),
            (_, Some(closer)) => (FoldKind::Code, before_closer(text, closer)),
            (Tok::Code, _) => (FoldKind::Code, before_closer(text, end - "}]".len())),
            (Tok::Comment, _) if line_end_before(text, start).is_some() => (FoldKind::Comment, end),
            (Tok::Include, _) => (FoldKind::Includes, end),
            (Tok::String, _) if follows_include => (FoldKind::Includes, end),
            _ => continue,
        };
        let goes_on = |last: &Fold| {
            let gap = text.get(last.range.end..start).filter(|_| last.kind == kind);
            gap.is_some_and(|gap| match kind {
                FoldKind::Comment => gap.trim_matches([' ', '\t']) == "\n",
                FoldKind::Includes => gap.trim_start().is_empty(),
                FoldKind::Code | FoldKind::Region => false,
            })
        };
        match folds.last_mut() {
            Some(last) if goes_on(last) => last.range.end = end,
            _ => folds.push(Fold { range: start..end.max(start), kind }),
        }
    }
    folds.retain(|fold| text[fold.range.clone()].contains('\n'));
    folds
}

/// A line that starts with what closes the fold stays in view.
fn before_closer(text: &str, closer: usize) -> usize {
    line_end_before(text, closer).unwrap_or(closer)
}

/// The end of the line above, if only indentation stands before `offset`.
fn line_end_before(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| before.len().saturating_sub(1))
}
