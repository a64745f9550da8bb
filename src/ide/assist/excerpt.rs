//! Reads the declaration and the comment of a name from its source text.

use std::ops::Range;

use logos::Logos;

use crate::source::Location;
use crate::syntax::Tok;

/// The tokens from a name on, to the end of its declaration, its `let`, or the head of its
/// statement. `stops` end it too, outside brackets. Ranges count from the name.
pub(super) fn tokens_from<'a>(
    name: &'a Location,
    stops: &'a [Tok],
) -> impl Iterator<Item = (Tok, Range<usize>)> + 'a {
    let (mut depth, mut has_value) = (0_usize, false);
    Tok::lexer(name.text_onward()).spanned().map_while(move |(kind, range)| {
        let kind = kind.ok()?;
        match kind {
            _ if kind.starts_statement() && range.start > 0 => return None,
            Tok::Semicolon | Tok::In => return None,
            _ if depth == 0 && stops.contains(&kind) => return None,
            Tok::OpenBrace if depth == 0 && !has_value => return None,
            Tok::Equals if depth == 0 => has_value = true,
            _ if kind.is_opener() => depth += 1,
            _ if kind.is_closer() => depth = depth.checked_sub(1)?,
            _ => {}
        }
        Some((kind, range))
    })
}

/// The text of [`tokens_from`] on one line, without comments. `longest` bytes are enough.
pub(super) fn line_from(name: &Location, stops: &[Tok], longest: usize) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for (kind, range) in tokens_from(name, stops) {
        let is_tight = line.ends_with(['(', '[', '<'])
            || matches!(kind, Tok::CloseParen | Tok::CloseBracket | Tok::Greater | Tok::Comma);
        if range.start > end && !is_tight {
            line.push(' ');
        }
        end = range.end;
        line.push_str(&name.text_onward()[range]);
        if line.len() > longest {
            break;
        }
    }
    line
}

/// The comment at the end of the line of a name, or else the lines of comment right above it.
/// `keywords` says how many statements may start before the name on its line.
pub(super) fn comment(name: &Location, keywords: usize) -> String {
    let (line, own) = name.excerpt();
    let above = &name.file_text()[..name.range().start - own.start];
    let before = Tok::lexer(&line[..own.start]).flatten();
    let others =
        before.filter(|it| it.starts_statement() || matches!(it, Tok::Comma | Tok::Semicolon));
    if others.count() > keywords {
        return String::new();
    }
    let code_end = Tok::lexer(line).spanned().last().map_or(0, |(_, range)| range.end);
    let trailing = line_comment(&line[code_end..]).unwrap_or("").trim();
    let lines = comment_lines(above);
    if lines.is_empty() { trailing.to_owned() } else { lines.join("\n").trim().to_owned() }
}

fn line_comment(line: &str) -> Option<&str> {
    let words = line.trim().strip_prefix("//")?.trim_start_matches(['/', '!']);
    // A rule across the page starts a section, and says nothing of what follows.
    let is_rule = ["===", "---", "***"].iter().any(|rule| words.trim_start().starts_with(rule));
    (!is_rule && !line.contains("/////")).then(|| words.strip_prefix(' ').unwrap_or(words))
}

/// The comment that `text`, which is whole lines, ends with.
fn comment_lines(text: &str) -> Vec<&str> {
    let last = text.lines().next_back().unwrap_or("");
    if last.trim_end().ends_with("*/")
        && let Some((before, block)) = text.trim_end().rsplit_once("/*")
        && before.rsplit('\n').next().is_some_and(|start| start.trim().is_empty())
    {
        let lines = block.strip_suffix("*/").unwrap_or("").lines();
        return lines.map(|line| line.trim().trim_start_matches('*').trim()).collect();
    }
    let mut lines = Vec::from_iter(text.lines().rev().map_while(line_comment));
    lines.reverse();
    lines
}
