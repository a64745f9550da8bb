//! The code writer that all text emitters share.

use std::fmt::{Display, Write};

/// Most writers hold the body of one method.
const USUAL_LENGTH: usize = 512;

/// Builds indented text line by line. Closures own the indentation.
pub(crate) struct Writer {
    text: String,
    unit: &'static str,
    depth: usize,
}

impl Writer {
    /// A writer that indents each level by `unit`.
    pub fn new(unit: &'static str) -> Self {
        Writer { text: String::with_capacity(USUAL_LENGTH), unit, depth: 0 }
    }

    /// Writes one indented line. Newlines inside it get no indentation, so the user's
    /// multi-line text stays as it is.
    pub fn line(&mut self, line: impl Display) {
        // Writing to a `String` cannot fail.
        self.line_with(|out| _ = write!(out, "{line}"));
    }

    /// Like [`Self::line`], for a line that `add` adds to the end of a text piece by piece.
    pub fn line_with(&mut self, add: impl FnOnce(&mut String)) {
        (0..self.depth).for_each(|_| self.text.push_str(self.unit));
        add(&mut self.text);
        self.text.push('\n');
    }

    /// Writes an empty line, unless the text is empty or already ends in one.
    pub fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Writes `body` one level deeper.
    pub fn indented<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = body(self);
        self.depth -= 1;
        result
    }

    /// Writes `body` one level deeper, between an opening and a closing line.
    pub fn block<T>(
        &mut self,
        open: impl Display,
        close: impl Display,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.line(open);
        let result = self.indented(body);
        self.line(close);
        result
    }

    /// Writes `body`, and before it what `preface` makes of its text.
    pub fn with_preface<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> T,
        preface: impl FnOnce(&str) -> String,
    ) -> T {
        let start = self.text.len();
        let result = body(self);
        self.text.insert_str(start, &preface(&self.text[start..]));
        result
    }

    /// Adds what other writers have finished.
    pub fn append(&mut self, texts: &[String]) {
        self.text.reserve(texts.iter().map(String::len).sum::<usize>() + USUAL_LENGTH);
        self.text.extend(texts.iter().map(String::as_str));
    }

    pub fn finish(self) -> String {
        self.text
    }
}
