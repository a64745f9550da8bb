//! Reading a document that this or another tdr saved.

use std::path::Path;

use serde_json::Value;

use super::{Document, SCHEMA_VERSION};
use crate::diagnostic::Diagnostic;
use crate::source::{DiskFiles, Sources, Span, Texts};

impl Document {
    /// Reads what `tdr ops --json` printed. `path` only labels the error.
    ///
    /// Unknown keys are ignored, and a [`Newer`](super::Newer) key may be missing. Any other
    /// missing key, and a value of the wrong type, is an error at its place in the text.
    pub fn from_json(path: impl AsRef<Path>, text: &str) -> Result<Self, Diagnostic> {
        let path = path.as_ref();
        let refuse = |why: String| {
            let path = path.display();
            Diagnostic::error(format!("`{path}` is not what `tdr ops --json` prints: {why}"))
        };
        match serde_json::from_str::<Document>(text) {
            Ok(document) if document.schema_version == SCHEMA_VERSION => Ok(document),
            Ok(document) => Err(refuse(unknown_version(document.schema_version))),
            Err(error) => Err(other_kind(text).map(refuse).unwrap_or_else(|| {
                let message = error.to_string();
                let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
                place(path, text, &error).into_iter().fold(refuse(why.to_owned()), Diagnostic::at)
            })),
        }
    }
}

fn unknown_version(version: impl std::fmt::Display) -> String {
    format!("this tdr does not know its `schema_version`, {version}")
}

/// Says so if the text is JSON of another kind, where the first fault would only mislead.
fn other_kind(text: &str) -> Option<String> {
    let json: Value = serde_json::from_str(text).ok()?;
    if json.get("!tablegen_json_version").is_some() {
        return Some("it is a dump of records; give the .td file itself".to_owned());
    }
    let version = json.get("schema_version").filter(|&it| it != SCHEMA_VERSION);
    let lacks_ops = json.get("ops").is_none().then(|| "it has no list `ops`".to_owned());
    version.map(unknown_version).or(lacks_ops)
}

/// The last character that serde read. Its columns count bytes.
fn place(path: &Path, text: &str, error: &serde_json::Error) -> Option<crate::source::Location> {
    let mut sources = Sources::default();
    let text = Texts::default().add(path, text.into())?;
    let (file, _) = sources.add(path.to_owned(), text, &DiskFiles, None);
    let lines = file.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = lines.map(str::len).sum::<usize>() + error.column();
    let (start, last) = file.text.char_indices().take_while(|&(at, _)| at < end).last().unzip();
    let start = file.base + start.unwrap_or(0) as u32;
    Some(sources.locate(Span::new(start, start + last.map_or(0, char::len_utf8) as u32)))
}
