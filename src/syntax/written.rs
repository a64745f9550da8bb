//! How a statement is written, for fixes. Values have no spans, so this reads the tokens again.

use logos::Logos;

use super::token::Tok;
use crate::source::Location;

/// A dag in the text.
pub(crate) struct WrittenDag<'t> {
    pub operator: Location,
    /// Those of the operator and the arguments, without `$`.
    pub names: Vec<&'t str>,
    pub commas: usize,
}

/// The dags from `start` to the end of its statement, in the order that they open.
pub(crate) fn written_dags(start: &Location) -> Vec<WrittenDag<'_>> {
    let (text, mut dags) = (start.text_onward(), Vec::<WrittenDag>::new());
    let (mut open, mut recent) = (Vec::<Option<usize>>::new(), [Tok::Invalid; 2]);
    for (kind, span) in Tok::lexer(text).spanned() {
        let Ok(kind) = kind else { break };
        if let (Tok::Name, [outer, Tok::OpenParen], Some(inner)) = (kind, recent, open.last_mut())
            && outer != Tok::Bang
        {
            *inner = Some(dags.len());
            let operator = start.onward(span.clone());
            dags.push(WrittenDag { operator, names: Vec::new(), commas: 0 });
        }
        match (kind, open.last().copied().flatten()) {
            (Tok::DagName, Some(dag)) => dags[dag].names.push(&text[span][1..]),
            (Tok::Comma, Some(dag)) => dags[dag].commas += 1,
            _ if kind.is_opener() => open.push(None),
            _ if kind.is_closer() => drop(open.pop()),
            _ => {}
        }
        if open.is_empty() && matches!(kind, Tok::Semicolon | Tok::CloseBrace) {
            break;
        }
        recent = [recent[1], kind];
    }
    dags
}

/// The value of the `let` whose name stands at `name`, if that is one token.
pub(crate) fn written_value(name: &Location) -> Option<&str> {
    let text = name.text_onward();
    match &Vec::from_iter(Tok::lexer(text).spanned().take(4))[..] {
        [_, (Ok(Tok::Equals), _), (_, value), (Ok(Tok::Semicolon | Tok::Comma | Tok::In), _)] => {
            Some(&text[value.clone()])
        }
        _ => None,
    }
}

/// Where each statement that defines a record starts, and whether it is a `def` or a `defm`.
pub(crate) fn record_starts(text: &str) -> Vec<(usize, bool)> {
    let starts = Tok::lexer(text).spanned().filter_map(|(kind, span)| match kind {
        Ok(Tok::Def | Tok::Defm) => Some((span.start, true)),
        Ok(Tok::Class | Tok::Multiclass) => Some((span.start, false)),
        _ => None,
    });
    starts.collect()
}
