//! The code writer that all text emitters share.

use std::fmt::{Display, Write};

/// Most writers hold the body of one method.
const USUAL_LENGTH: usize = 512;

/// Builds indented text line by line. Closures own the indentation.
pub(crate) struct Writer {
    /// The pieces before `text`, which are whole lines. To join them would copy megabytes.
    earlier: Vec<String>,
    text: String,
    unit: &'static str,
    depth: usize,
}

impl Writer {
    /// A writer that indents each level by `unit`.
    pub fn new(unit: &'static str) -> Self {
        Self::with_capacity(unit, USUAL_LENGTH)
    }

    pub fn with_capacity(unit: &'static str, bytes: usize) -> Self {
        Writer { earlier: Vec::new(), text: String::with_capacity(bytes), unit, depth: 0 }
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

    /// Writes `body`, and before it what `preface` makes of the pieces of its text.
    pub fn with_preface<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> T,
        preface: impl FnOnce(&[&str]) -> String,
    ) -> T {
        let (first, start) = (self.earlier.len(), self.text.len());
        let result = body(self);
        let pieces = self.earlier[first..].iter().chain([&self.text]);
        let mut pieces = Vec::from_iter(pieces.map(String::as_str));
        pieces[0] = &pieces[0][start..];
        let preface = preface(&pieces);
        self.earlier.get_mut(first).unwrap_or(&mut self.text).insert_str(start, &preface);
        result
    }

    /// Adds what other writers have finished.
    pub fn append(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            self.earlier.push(std::mem::replace(&mut self.text, text));
        }
    }

    pub fn finish(self) -> String {
        if self.earlier.is_empty() { self.text } else { self.into_pieces().concat() }
    }

    pub fn into_pieces(mut self) -> Vec<String> {
        self.earlier.push(self.text);
        self.earlier
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preface_sees_and_precedes_all_that_its_body_appends() {
        let mut w = Writer::new("");
        w.append(["a\n".to_owned()]);
        let body = |w: &mut Writer| {
            w.line("b");
            w.append(["c\n\n", ""].map(str::to_owned));
            w.blank();
            w.line("d");
        };
        w.with_preface(body, |pieces| pieces.concat().to_uppercase());
        assert_eq!(w.finish(), "a\nB\nC\n\nD\nb\nc\n\nd\n");
    }
}
