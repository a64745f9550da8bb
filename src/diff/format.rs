//! Whether an assembly format changed, and whether text in the old one still parses.

use serde_json::Value;

use super::details::{Both, Details, Json, Renamed, texts};

pub(super) fn compare(both: Both, renamed: &Renamed, details: &mut Details) {
    let is_custom = |it: &Value| it.flag("has_custom_assembly_format");
    let formats = texts(both, "assembly_format");
    let [old, new] = formats.map(tokens);
    if old.is_empty() || new.is_empty() {
        // Nothing tells what C++ parses, and the generic form is always read.
        let written = [0, 1].map(|side| match formats[side].trim() {
            "" if is_custom(both[side]) => "written in C++",
            format => format,
        });
        return details.changed("format", "", written, written[1].is_empty());
    }
    let rename = |token: &str| {
        let found = renamed.iter().find(|(old, _)| token.strip_prefix('$') == Some(old));
        found.map_or_else(|| token.to_owned(), |(_, new)| format!("${new}"))
    };
    let old = Vec::from_iter(old.into_iter().map(rename));
    let old = Vec::from_iter(old.iter().map(String::as_str));
    if old != new {
        let is_kept = significant(&old) == significant(&without_additions(&new, &old));
        details.changed("format", "", formats, !is_kept);
    }
}

/// Literals, words and single marks. Unlike the lexer of formats, this takes any text.
fn tokens(format: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '$');
    let (mut tokens, mut rest) = (Vec::new(), format.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '`' | '"' => rest[1..].find(first).map(|at| at + 2),
            _ if is_in_word(first) => rest[first.len_utf8()..]
                .find(|c| c == '$' || !is_in_word(c))
                .map(|at| at + first.len_utf8()),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// Without what steers only the printer.
fn significant<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let is_layout = |token: &&str| matches!(*token, "``" | "` `" | "`\\n`" | "^");
    tokens.iter().copied().filter(|token| !is_layout(token)).collect()
}

/// Drops the optional groups and the clauses of an `oilist` whose variables are all new.
fn without_additions<'a>(new: &[&'a str], old: &[&str]) -> Vec<&'a str> {
    let is_addition = |tokens: &[&str]| {
        let mut variables = tokens.iter().filter(|it| it.starts_with('$')).peekable();
        variables.peek().is_some() && variables.all(|variable| !old.contains(variable))
    };
    // `open` holds where each group that is not yet closed starts in `kept`.
    let (mut kept, mut open) = (Vec::<&str>::new(), Vec::new());
    let mut tokens = new.iter().copied().peekable();
    while let Some(token) = tokens.next() {
        if token == "(" {
            open.push(kept.len());
        }
        kept.push(token);
        let Some(start) = (token == ")").then(|| open.pop()).flatten() else { continue };
        let before = kept[..start].last().copied();
        let oilist = match kept[..start] {
            [.., "oilist"] => Some(start - 1),
            [.., "oilist", "<", _, ">"] => Some(start - 4),
            _ => None,
        };
        if let Some(directive) = oilist {
            let inner = kept.split_off(start);
            let clauses = inner[1..inner.len() - 1].split(|&it| it == "|");
            let clauses = Vec::from_iter(clauses.filter(|clause| !is_addition(clause)));
            if clauses.is_empty() {
                kept.truncate(directive);
            } else {
                kept.extend(["("].into_iter().chain(clauses.join(&"|")).chain([")"]));
            }
        } else if before != Some(":")
            && is_addition(&kept[start..])
            && tokens.next_if_eq(&"?").is_some()
        {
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
        let without = |new, old| without_additions(&tokens(new), &tokens(old)).join(" ");
        let new = "oilist<`,`>(`a` $a | `b` enum($b)) attr-dict";
        assert_eq!(without(new, "$a"), "oilist < `,` > ( `a` $a ) attr-dict");
        assert_eq!(without(new, "attr-dict"), "attr-dict");
    }
}
