//! Whether an assembly format changed, and whether text in the old one still parses.

use rustc_hash::FxHashSet;

use super::Impact;
use super::details::{Details, Renamed};
use crate::ods::format::TokenKind::{self, *};
use crate::ods::format::Tokens;

/// A token without its place, so that those of two formats can be compared.
type Token<'a> = (TokenKind, &'a str);

/// A format is empty if there is none. `is_custom` says for each side whether C++ parses the text.
pub(super) fn compare(
    formats: [&str; 2],
    is_custom: [bool; 2],
    renamed: &Renamed,
    details: &mut Details,
) {
    if formats.iter().any(|it| it.trim().is_empty()) {
        // Nothing tells what C++ parses, and the generic form is always read.
        let written = [0, 1].map(|side| match formats[side].trim() {
            "" if is_custom[side] => "written in C++",
            format => format,
        });
        return details.changed("format", "", written, Impact::IR.when(written[1].is_empty()));
    }
    let [Some(mut old), Some(new)] = formats.map(tokens) else {
        // Nothing can be said for a format with a bad token, which `tdr check` reports.
        return details.changed("format", "", formats, Impact::IR);
    };
    for (_, name) in old.iter_mut().filter(|(kind, _)| *kind == Variable) {
        *name = renamed.get(*name).map_or(*name, String::as_str);
    }
    if old != new {
        let is_kept = significant(&old).eq(significant(&without_additions(&new, &old)));
        details.changed("format", "", formats, Impact::IR.when(!is_kept));
    }
}

fn tokens(format: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Tokens::new(format).ok()?;
    let all = std::iter::repeat_with(|| tokens.take()).take_while(|it| it.kind != End);
    Some(all.map(|it| (it.kind, it.text)).collect())
}

/// Without what steers only the printer.
fn significant<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    tokens.iter().filter(|token| !matches!(token, (Literal, "" | " " | "\\n") | (Caret, _)))
}

fn variables<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|(kind, _)| *kind == Variable).map(|&(_, name)| name)
}

/// Drops the optional groups and the clauses of an `oilist` whose variables are all new.
fn without_additions<'a>(new: &[Token<'a>], old: &[Token]) -> Vec<Token<'a>> {
    let known = FxHashSet::from_iter(variables(old));
    let is_addition = |tokens: &[Token]| {
        let mut variables = variables(tokens).peekable();
        variables.peek().is_some() && variables.all(|name| !known.contains(name))
    };
    // `open` holds where each group that is not yet closed starts in `kept`.
    let (mut kept, mut open) = (Vec::<Token>::new(), Vec::new());
    let mut tokens = new.iter().copied().peekable();
    while let Some(token) = tokens.next() {
        if token.0 == LeftParen {
            open.push(kept.len());
        }
        kept.push(token);
        let Some(start) = (token.0 == RightParen).then(|| open.pop()).flatten() else { continue };
        let oilist = match kept[..start] {
            [.., (Word, "oilist")] => Some(start - 1),
            [.., (Word, "oilist"), (Less, _), (Literal, _), (Greater, _)] => Some(start - 4),
            _ => None,
        };
        if let Some(directive) = oilist {
            let inner = kept.split_off(start);
            let clauses = inner[1..inner.len() - 1].split(|it| it.0 == Pipe);
            let clauses = Vec::from_iter(clauses.filter(|clause| !is_addition(clause)));
            if clauses.is_empty() {
                kept.truncate(directive);
            } else {
                kept.extend(
                    [inner[0]].into_iter().chain(clauses.join(&(Pipe, "|"))).chain([token]),
                );
            }
        } else if !matches!(kept[..start], [.., (Colon, _)])
            && tokens.peek().is_some_and(|it| it.0 == Question)
            && is_addition(&kept[start..])
        {
            tokens.next();
            kept.truncate(start);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_clauses_are_dropped_from_an_oilist_with_a_separator() {
        let new = tokens("oilist<`,`>(`a` $a | `b` enum($b)) attr-dict").unwrap();
        let without = |old| Some(without_additions(&new, &tokens(old).unwrap()));
        assert_eq!(without("$a"), tokens("oilist<`,`>(`a` $a) attr-dict"));
        assert_eq!(without("attr-dict"), tokens("attr-dict"));
    }
}
