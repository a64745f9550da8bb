//! Diagnostics for `--error-format json`. They are here because they show the edits of their fixes.

use serde_json::{Value, json};

use super::edits::{FileEdit, Planner};
use super::own::is_of_llvm;
use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::source::Location;

impl Diagnostic {
    /// The diagnostic as one line of `--error-format json`. Needs the feature `generate`.
    pub fn to_json(&self) -> String {
        json_lines([self.clone()]).trim_end().to_owned()
    }
}

pub(crate) fn json_lines(diagnostics: impl IntoIterator<Item = Diagnostic>) -> String {
    let disk = Loader::new().search_fetched();
    let may_edit = |at: &Location| !is_of_llvm(&disk, at);
    let mut planner = Planner::new(&may_edit);
    diagnostics.into_iter().map(|it| format!("{}\n", object(&it, &mut planner))).collect()
}

fn object(diagnostic: &Diagnostic, planner: &mut Planner) -> Value {
    let entry = |(message, location): (&str, Option<&Location>)| {
        json!({
            "message": message,
            "file": location.map(|at| at.path().to_string_lossy()),
            "line": location.map(Location::line),
            "column": location.map(Location::column),
        })
    };
    let includes = diagnostic.includes().map(|at| ("included from here", at));
    let steps = diagnostic.trace().chain(includes).map(|(message, at)| (message, Some(at)));
    let fixes = diagnostic.fixes().filter_map(|fix| {
        let edits = Value::from_iter(planner.plan(diagnostic, fix)?.iter().map(edit));
        Some(json!({ "title": fix.title, "safe": fix.is_safe, "edits": edits }))
    });
    let mut object = entry((diagnostic.message(), diagnostic.location()));
    object["severity"] = diagnostic.severity().to_string().into();
    object["lint"] = diagnostic.lint().into();
    object["trace"] = steps.map(entry).collect();
    object["hints"] = diagnostic.hints().collect();
    object["fixes"] = fixes.collect();
    object
}

fn edit(edit: &FileEdit) -> Value {
    let at = edit.place();
    json!({
        "file": at.path().to_string_lossy(),
        "line": at.line(),
        "column": at.column(),
        "end_line": at.end_line(),
        "end_column": at.end_column(),
        "text": edit.splice.text,
    })
}
