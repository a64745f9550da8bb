//! The code writer that all text emitters share.

use std::fmt::{Display, Write};

const FEWEST_SECTIONS_PER_THREAD: usize = 16;

/// Builds indented text line by line. Closures own the indentation.
pub(crate) struct Writer {
    text: String,
    unit: &'static str,
    depth: usize,
}

impl Writer {
    /// A writer that indents each level by `unit`.
    pub fn new(unit: &'static str) -> Self {
        Writer { text: String::new(), unit, depth: 0 }
    }

    /// Writes one indented line. Newlines inside it get no indentation, so the user's
    /// multi-line text stays as it is.
    pub fn line(&mut self, line: impl Display) {
        (0..self.depth).for_each(|_| self.text.push_str(self.unit));
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.text, "{line}");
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

    /// Writes a section and an empty line for each item, in order. Many items are shared out
    /// among threads.
    pub fn sections<T: Send, E: Send>(
        &mut self,
        mut items: Vec<T>,
        write: impl Fn(&mut Writer, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let share = items.len().div_ceil(cores).max(FEWEST_SECTIONS_PER_THREAD);
        let write_all = |w: &mut Writer, items: Vec<T>| {
            items.into_iter().try_for_each(|item| write(w, item).map(|()| w.blank()))
        };
        std::thread::scope(|scope| {
            let mut later = Vec::new();
            while items.len() > share {
                let last = items.split_off(items.len() - share);
                let mut w = Writer { text: String::new(), ..*self };
                later.push(scope.spawn(move || write_all(&mut w, last).map(|()| w.text)));
            }
            write_all(self, items)?;
            for thread in later.into_iter().rev() {
                self.text +=
                    &thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }

    pub fn finish(self) -> String {
        self.text
    }
}
