//! Drawing a diagnostic with ariadne.

use std::fmt;
use std::ops::Range;

use ariadne::{Cache, Color, Config, IndexType, Label, Report, ReportKind, Source};

use super::{Diagnostic, Severity};
use crate::source::Location;

/// Generated files have lines of megabytes; no more than this many bytes of one are drawn.
const WIDEST_LINE: usize = 300;

impl Diagnostic {
    /// Draws the diagnostic with its source lines, in ANSI colours if `color` is set.
    pub fn render(&self, color: bool) -> String {
        self.draw(color).unwrap_or_else(|| format!("{self}\n"))
    }

    /// Gives `None` if there is no source line to show.
    fn draw(&self, color: bool) -> Option<String> {
        let (kind, accent) = match self.severity() {
            Severity::Error => ("error", Color::Red),
            Severity::Warning => ("warning", Color::Yellow),
            Severity::Note => ("note", Color::Cyan),
        };
        let mut excerpts = Excerpts::default();
        let primary = excerpts.add(self.location()?)?;
        let config = Config::default().with_color(color).with_index_type(IndexType::Byte);
        let mut report = Report::build(ReportKind::Custom(kind, accent), primary.clone())
            .with_config(config)
            .with_message(self.headline())
            .with_label(Label::new(primary).with_message("here").with_color(accent));
        for ((message, location), order) in self.trace().zip(1..) {
            match excerpts.add(location) {
                Some(span) => {
                    let label = Label::new(span).with_message(message);
                    report.add_label(label.with_color(Color::Blue).with_order(order));
                }
                None => report.add_note(format!("{location}: {message}")),
            }
        }
        report.with_notes(self.includes().map(|at| format!("included from {at}")));
        report.with_helps(self.hints());

        let mut drawn = Vec::new();
        report.finish().write(excerpts, &mut drawn).ok()?;
        let drawn = String::from_utf8_lossy(&drawn);
        // ariadne colours a custom kind whatever the configuration says.
        let drawn = match drawn.find(&format!("{kind}:")) {
            Some(at) if !color => drawn[at..].replacen("\u{1b}[0m", "", 1),
            _ => drawn.into_owned(),
        };
        Some(drawn.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
    }
}

/// One single-line source for each label, which keeps labels in the order of the trace.
#[derive(Default)]
struct Excerpts(Vec<(String, Source<String>)>);

impl Excerpts {
    fn add(&mut self, location: &Location) -> Option<(usize, Range<usize>)> {
        let (line, range) = location.excerpt();
        let width = (0..=line.len().min(WIDEST_LINE)).rfind(|&at| line.is_char_boundary(at))?;
        if range.start > width {
            return None;
        }
        // The added space gives a place at the end of the line something to point at.
        let text = line[..width].replace(|c: char| c.is_ascii_control() && c != '\t', " ") + " ";
        let first = text[range.start..].chars().next()?;
        let end = range.end.min(width).max(range.start + first.len_utf8());
        // ariadne numbers the gutter by counting lines.
        let above = location.line() - 1;
        let source = Source::from("\n".repeat(above) + &text);
        self.0.push((location.path().display().to_string(), source));
        Some((self.0.len() - 1, above + range.start..above + end))
    }
}

impl Cache<usize> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, id: &usize) -> Result<&Source<String>, impl fmt::Debug> {
        self.0.get(*id).map(|(_, source)| source).ok_or("no such excerpt")
    }

    fn display<'a>(&self, id: &'a usize) -> Option<impl fmt::Display + 'a> {
        self.0.get(*id).map(|(path, _)| path.clone())
    }
}
