//! A parser's body, made of steps that can fail.

use std::fmt::Display;

use super::literal;
use crate::generate::writer::Writer;
use crate::ods::format::Literal;

/// Joins neighbouring steps into one `if`, since each `return` costs compile time.
pub(super) struct Steps<'w> {
    w: &'w mut Writer,
    /// What the function returns if a step fails.
    failure: &'static str,
    pending: Vec<String>,
}

impl Steps<'_> {
    pub fn write<T>(w: &mut Writer, body: impl FnOnce(&mut Steps<'_>) -> T) -> T {
        Steps::returning(w, "::mlir::failure()", body)
    }

    pub fn returning<T>(
        w: &mut Writer,
        failure: &'static str,
        body: impl FnOnce(&mut Steps<'_>) -> T,
    ) -> T {
        let mut steps = Steps { w, failure, pending: Vec::new() };
        let result = body(&mut steps);
        steps.flush();
        result
    }

    /// Returns failure if `condition` holds. It binds at least as tightly as `||`.
    pub fn fail_if(&mut self, condition: impl Into<String>) {
        self.pending.push(condition.into());
    }

    /// Returns failure if `condition` holds, after `report`, which gives true.
    pub fn reject_if(&mut self, condition: impl Display, report: impl Display) {
        self.fail_if(format!("({condition} && {report})"));
    }

    pub fn line(&mut self, line: impl Display) {
        self.flush();
        self.w.line(line);
    }

    /// Writes `body` in braces, after a `head` such as `if (x)` unless that is empty.
    pub fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Steps<'_>)) {
        self.flush();
        self.w.block(format!("{head} {{").trim_start(), "}", |w| {
            Steps::returning(w, self.failure, body)
        });
    }

    fn flush(&mut self) {
        let Some(last) = self.pending.len().checked_sub(1) else { return };
        for (position, condition) in self.pending.drain(..).enumerate() {
            let start = if position == 0 { "if (" } else { "    " };
            let end = if position == last { ")" } else { " ||" };
            self.w.line(format_args!("{start}{condition}{end}"));
        }
        self.w.indented(|w| w.line(format_args!("return {};", self.failure)));
    }
}

/// The step that reads a literal.
pub(super) fn misses(parser: &str, wanted: Literal<'_>) -> String {
    match wanted.punctuation_name() {
        Some(name) => format!("{parser}.parse{name}()"),
        None => format!("_ods::readKeyword({parser}, {})", literal(wanted.text())),
    }
}

/// The test that takes a literal if it comes next.
pub(super) fn takes(parser: &str, wanted: Literal<'_>) -> String {
    match wanted.punctuation_name() {
        Some(name) => format!("!{parser}.parseOptional{name}()"),
        None => format!("_ods::takesKeyword({parser}, {})", literal(wanted.text())),
    }
}
