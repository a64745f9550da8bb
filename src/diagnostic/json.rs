//! A diagnostic for `--error-format json`.

use serde_json::{Value, json};

use super::{Diagnostic, Fix};
use crate::source::Location;

impl Diagnostic {
    /// The diagnostic as one line of `--error-format json`, with no fixes. Needs the feature `cli`.
    pub fn to_json(&self) -> String {
        self.json_object(|_| None).to_string()
    }

    /// `edits` gives the changes of text that carry out a fix. One that has none is left out.
    pub(crate) fn json_object(
        &self,
        mut edits: impl FnMut(&Fix) -> Option<Vec<(Location, String)>>,
    ) -> Value {
        let entry = |message: &str, location: Option<&Location>| {
            json!({
                "message": message,
                "file": location.map(|at| at.path().to_string_lossy()),
                "line": location.map(Location::line),
                "column": location.map(Location::column),
            })
        };
        let includes = self.includes().map(|at| ("included from here", at));
        let mut object = entry(self.message(), self.location());
        object["severity"] = self.severity().to_string().into();
        object["lint"] = self.lint().into();
        object["trace"] = self.trace().chain(includes).map(|(m, at)| entry(m, Some(at))).collect();
        object["hints"] = self.hints().collect();
        let edit = |(at, text): (Location, String)| {
            json!({
                "file": at.path().to_string_lossy(),
                "line": at.line(),
                "column": at.column(),
                "end_line": at.end_line(),
                "end_column": at.end_column(),
                "text": text,
            })
        };
        let fixes = self.fixes().filter_map(|fix| {
            let edits = Value::from_iter(edits(fix)?.into_iter().map(edit));
            Some(json!({ "title": fix.title, "safe": fix.is_safe, "edits": edits }))
        });
        object["fixes"] = fixes.collect();
        object
    }
}
