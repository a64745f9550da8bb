//! The formatter. It keeps the author's line breaks, and decides the white space within lines.

mod blocks;
mod comments;
mod edits;
mod generated;
mod groups;
mod indent;
mod page;
mod spacing;
mod tables;
mod width;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error};
use crate::syntax::{Lexed, Single, Tok, Token};
use groups::Groups;
use page::Page;
pub(crate) use {generated::is_generated, width::Indent};

/// The layout steps repeat until nothing moves. Real files need three or four rounds.
const MOST_ROUNDS: usize = 16;

/// Formats the text of one `.td` file, as `tdr fmt` does.
///
/// Only white space changes, and the text keeps its own indent width. No file is read: `path` only
/// labels the syntax errors, if there are any.
///
/// ```
/// let text = "def Soup:Dish<4,[Hot]>{\nlet price=5;\n}";
/// assert_eq!(tdr::format("menu.td", text)?, "def Soup : Dish<4, [Hot]> {\n  let price = 5;\n}\n");
/// # Ok::<(), tdr::Error>(())
/// ```
pub fn format(path: impl AsRef<Path>, text: &str) -> Result<String, Error> {
    let bytes = format_bytes(path, text.as_bytes())?;
    Ok(String::from_utf8(bytes).expect("only ASCII was replaced"))
}

/// [`format()`] for a file as it is saved. It keeps its encoding, its byte order mark and its line ends.
pub fn format_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    format_file(&Single::parse(path.as_ref(), bytes), bytes, None)
}

/// `file` is what `bytes` parse to. Without an `indent`, it keeps its own.
pub(crate) fn format_file(
    file: &Single,
    bytes: &[u8],
    indent: Option<Indent>,
) -> Result<Vec<u8>, Error> {
    Error::if_any(file.errors().to_vec())?;
    let (mut formatted, mut may_move) = format_once(file, bytes, indent);
    let mut has_changed = formatted != bytes;
    for _ in 0..MOST_ROUNDS {
        if !has_changed {
            break;
        }
        if !may_move {
            compare_tokens(file, &Lexed::new(Path::new(""), formatted.as_slice()))?;
            break;
        }
        let result = Single::parse(Path::new(""), formatted.as_slice());
        compare_tokens(file, &result)?;
        let next;
        (next, may_move) = format_once(&result, &formatted, indent);
        has_changed = next != formatted;
        formatted = next;
    }
    Ok(formatted)
}

/// Also tells whether another run may move more. Statements that went back to their blocks may show
/// that the file once had another width, and a line that was held back may now be free to follow.
fn format_once(file: &Single, bytes: &[u8], asked: Option<Indent>) -> (Vec<u8>, bool) {
    let mut page = Page::new(file);
    let indent = asked.unwrap_or_else(|| Indent::of(&page, |line| page.written[line]));
    let has_held_back = lay_out(&mut page, indent);
    let shown = asked.unwrap_or_else(|| Indent::of(&page, |line| page.indentation(line)));
    (edits::apply(file, &page, indent, bytes), has_held_back || shown != indent)
}

/// Tells whether a line was held back for its block's sake.
fn lay_out(page: &mut Page, indent: Indent) -> bool {
    let (file, level) = (page.file, indent.columns());
    let readings = Vec::from_iter(file.readings().iter().map(|it| Groups::new(page, it)));
    let wanted = spacing::wanted(page, &readings);
    let blocks = blocks::find(page, &readings);
    blocks::pin(page, &blocks);
    indent::place(page, &readings, level);
    let stacks = comments::stacks(page);
    let mut has_held_back = false;
    // Closing a gap moves the lines that are aligned with what follows it, which may end a table.
    for round in 0..MOST_ROUNDS {
        let has_changed = spacing::apply(&tables::held(page, &wanted), &wanted, page);
        let has_pinned = !has_changed && blocks::pin_strays(page, &blocks);
        has_held_back |= has_pinned;
        if !has_changed && !has_pinned && (round > 0 || !page.has_tabs) {
            break;
        }
        indent::place(page, &readings, level);
    }
    comments::align(page, &stacks);
    has_held_back
}

/// Checks the result, so that a bug in the formatter cannot change what the user's text says.
fn compare_tokens(old: &Lexed, new: &Lexed) -> Result<(), Diagnostic> {
    let is_kept = |one: &Token, other: &Token| {
        let (before, after) = (old.slice(one.span), new.slice(other.span));
        let has_same_words = || before.split_whitespace().eq(after.split_whitespace());
        one.kind == other.kind && (before == after || one.kind == Tok::Comment && has_same_words())
    };
    let pairs = old.tokens().iter().zip(new.tokens());
    let kept = pairs.take_while(|(one, other)| is_kept(one, other)).count();
    if kept == old.tokens().len() && kept == new.tokens().len() {
        return Ok(());
    }
    let span = old.tokens().get(kept).map(|token| token.span).unwrap_or_default();
    let error =
        Diagnostic::error("formatting would change this token, so the file is left as it is");
    Err(error.at(old.locate(span)).with_hint("this is a fault in tdr"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_token_is_caught() {
        let compare = |new: &str| {
            let parse = |text: &str| Lexed::new(Path::new("a.td"), text);
            let compared =
                compare_tokens(&parse("def A : B<[ {1} ], \"a b\">; // c d"), &parse(new));
            compared.err().map(|error| error.location().unwrap().column())
        };
        assert_eq!(compare("def A:B<[ {1}],\"a b\">;// c  d\n"), None);
        assert_eq!(compare("def A : B<[{1}], \"a b\">; // c d"), Some(11));
        assert_eq!(compare("def A : B<[ {1} ], \"a  b\">; // c d"), Some(20));
        assert_eq!(compare("def A : B<[ {1} ], \"a b\">; // cd"), Some(28));
        assert_eq!(compare("def A : B<[ {1} ], \"a b\">;"), Some(28));
    }
}
