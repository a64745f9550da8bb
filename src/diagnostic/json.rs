//! A diagnostic for `--error-format json`.

use serde_json::json;

use super::Diagnostic;
use crate::source::Location;

impl Diagnostic {
    /// The diagnostic as one line of `--error-format json`. Needs the feature `cli`.
    pub fn to_json(&self) -> String {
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
        object.to_string()
    }
}
