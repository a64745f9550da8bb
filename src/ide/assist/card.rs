//! Builds the Markdown that the editor shows. Its size is bounded, and users' text is escaped.

use crate::generate::doc::{description, markdown};
use crate::ods::{dedent, one_line};

const LONGEST_BLOCK: usize = 6_000;
const LONGEST_SENTENCE: usize = 400;
/// The rows of a list, past which the rest is only counted.
pub(super) const MOST_ROWS: usize = 24;
/// Smaller than any heading that an editor draws large.
const HEADING_LEVEL: usize = 3;

/// Blocks, one below the other. Blank text adds none.
#[derive(Default)]
pub(super) struct Card(Vec<String>);

impl Card {
    pub fn source(&mut self, tablegen: &str) {
        self.fenced("tablegen", tablegen);
    }

    /// Plain text that keeps its lines and columns.
    pub fn verbatim(&mut self, text: &str) {
        self.fenced("text", text);
    }

    fn fenced(&mut self, language: &str, text: &str) {
        if !text.trim().is_empty() {
            self.0.push(description::fenced(language, &cut(text.trim_end(), LONGEST_BLOCK)));
        }
    }

    pub fn sentence(&mut self, plain: &str) {
        self.0.push(markdown::text(&cut(plain, LONGEST_SENTENCE)));
    }

    /// Words of our own, in which backquotes set names apart.
    pub fn message(&mut self, message: &str) {
        self.0.push(markdown::message(&cut(message, LONGEST_SENTENCE)));
    }

    /// The user's own Markdown.
    pub fn description(&mut self, text: &str) {
        self.0.push(description::contain(&dedent(&cut(text, LONGEST_BLOCK)), HEADING_LEVEL));
    }

    pub fn finish(mut self) -> Option<String> {
        self.0.retain(|block| !block.is_empty());
        (!self.0.is_empty()).then(|| self.0.join("\n\n"))
    }
}

/// At most `longest` characters, and a mark if there were more.
pub(super) fn cut(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or(text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

pub(super) fn short_line(text: &str, longest: usize) -> String {
    cut(&one_line(text), longest)
}

/// The first items, each on its line, and a comment that counts the others.
pub(super) fn rows<T>(items: &[T], row: impl Fn(&T) -> String) -> String {
    let rest = items.len().checked_sub(MOST_ROWS).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("// and {rest} more"));
    Vec::from_iter(items.iter().take(MOST_ROWS).map(row).chain(rest)).join("\n")
}

pub(super) fn count_of_defs(count: usize) -> String {
    match count {
        0 => "no defs".to_owned(),
        1 => "1 def".to_owned(),
        _ => format!("{count} defs"),
    }
}
