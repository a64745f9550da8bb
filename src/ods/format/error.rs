//! A fault in a format, and its place in the source file.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Edit, Fix, Hint};
use crate::records::Record;
use crate::source::Location;
use crate::syntax::inside_string;

const LONGEST_QUOTE: usize = 60;

/// A message about some bytes of a format, or about all of it.
#[derive(Debug)]
pub(crate) struct FormatError {
    range: Option<Range<usize>>,
    message: String,
    hints: Vec<Hint>,
    /// The first hint's fix, which lacks its edit, and the text to write for `range`.
    rewrite: Option<Box<(Fix, String)>>,
}

impl FormatError {
    pub fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        FormatError { range: Some(range), ..Self::whole(message) }
    }

    /// An error with no place of its own, such as something that the format lacks.
    pub fn whole(message: impl Into<String>) -> Self {
        FormatError { range: None, message: message.into(), hints: Vec::new(), rewrite: None }
    }

    pub fn with_hint(self, hint: impl Into<Hint>) -> Self {
        self.with_hints([hint.into()])
    }

    pub fn with_hints(mut self, hints: impl IntoIterator<Item: Into<Hint>>) -> Self {
        self.hints.extend(hints.into_iter().map(Into::into));
        self
    }

    /// Lets the first hint carry `fix`, which writes `text` for the bytes at fault.
    pub fn with_rewrite(self, fix: Fix, text: String) -> Self {
        FormatError { rewrite: Some(Box::new((fix, text))), ..self }
    }

    /// Places the error in the `assemblyFormat` of `owner`.
    pub fn locate(mut self, owner: Record<'_>) -> Diagnostic {
        let Some(field) = owner.field("assemblyFormat") else {
            return owner.error(self.message).with_hints(self.hints);
        };
        let format = field.value().as_str().unwrap_or_default();
        // A class may take the format, or part of it, as an argument.
        let statements = [field.location(), owner.location()];
        let exact = self.range.as_ref().and_then(|range| {
            statements.iter().find_map(|statement| inside_string(statement, format, range.clone()))
        });
        let is_whole =
            |at: &Location| self.range.clone().and_then(|it| format.get(it)) == Some(at.text());
        if let (Some(rewrite), Some(at), Some(hint)) =
            (self.rewrite, exact.clone().filter(is_whole), self.hints.first_mut())
        {
            let (fix, text) = *rewrite;
            // A string above the def is in a class or a `let`, and may serve other defs too.
            let def = owner.location();
            let is_in_def = at.path() == def.path() && at.range().start > def.range().start;
            let is_safe = fix.is_safe && is_in_def && !owner.is_repeated();
            hint.fix = Some(Fix { edits: vec![Edit::InString { at, text }], is_safe, ..fix });
        }
        let quote = self.range.filter(|_| exact.is_none()).and_then(|range| {
            let rest = format.get(range.start..)?.lines().next()?.trim_end();
            Some(format!("the format there reads: {rest:.LONGEST_QUOTE$}"))
        });
        let error = match exact.or_else(|| field.set_by().is_none().then(|| field.location())) {
            Some(place) => Diagnostic::error(self.message)
                .at(place)
                .with_step(format!("in the format of `{}`", owner.name()), owner.location()),
            None => owner.error(self.message).with_step("the format is set here", field.location()),
        };
        error.with_hints(quote).with_hints(self.hints)
    }
}
