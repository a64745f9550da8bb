//! Between paths and the protocol's URIs.
//!
//! Editors escape different characters. Inside the server each path has one URI, its normal form,
//! and the editor's own spelling is put back on the way out.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::Value;
use url::Url;

/// What `url` leaves in a path, and lsp-types refuses.
const ALSO_ESCAPED: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'^').add(b'|').add(b'\\');

/// Only a `file:` URI has one.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn from_path(path: &Path) -> Option<Uri> {
    let url = Url::from_file_path(std::path::absolute(path).ok()?).ok()?;
    utf8_percent_encode(url.as_str(), ALSO_ESCAPED).to_string().parse().ok()
}

/// The URI as one word, which may stand in another URI or in a path.
pub(super) fn escaped(uri: &str) -> String {
    utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string()
}

fn normal_form(uri: &str) -> String {
    let valid = to_path(uri).and_then(|path| from_path(&path)).or_else(|| uri.parse().ok());
    valid.map_or_else(|| format!("untitled:{}", escaped(uri)), |uri| uri.as_str().to_owned())
}

/// The URI, and then its beginnings up to each `/`.
fn with_folders(uri: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(uri), |uri| Some(uri.rsplit_once('/')?.0))
        .take_while(|uri| !uri.ends_with(['/', ':']))
}

/// How the editor has spelled each file and the folders above it, by their normal form.
#[derive(Default)]
pub(super) struct Spellings(FxHashMap<String, String>);

impl Spellings {
    /// Puts the URIs of a message into their normal form. The spelling that a file is opened with
    /// replaces any other.
    pub fn read(&mut self, params: &mut Value, is_opening: bool) {
        for_each_uri(params, &mut |spelled| {
            let normal = normal_form(spelled);
            if is_opening {
                self.0.insert(normal.clone(), spelled.to_owned());
            }
            let folders = with_folders(spelled.trim_end_matches('/'));
            let folders = folders.filter(|folder| to_path(folder).is_some());
            for part in folders.chain([spelled]) {
                self.0.entry(normal_form(part)).or_insert_with(|| part.to_owned());
            }
            normal
        });
    }

    /// A file that the editor has not named gets the spelling of the nearest folder that it has.
    pub fn of(&self, normal: &str) -> String {
        let respelled = |part: &str| Some(self.0.get(part)?.clone() + &normal[part.len()..]);
        respelled(normal)
            .or_else(|| with_folders(normal).find_map(respelled))
            .unwrap_or_else(|| normal.to_owned())
    }

    pub fn restore(&self, answer: &mut Value) {
        for_each_uri(answer, &mut |normal| self.of(normal));
    }
}

fn for_each_uri(value: &mut Value, replace: &mut impl FnMut(&str) -> String) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_uri(item, replace)),
        Value::Object(fields) => fields.iter_mut().for_each(|field| match (&**field.0, field.1) {
            ("uri" | "rootUri", Value::String(uri)) => *uri = replace(uri),
            ("changes", Value::Object(by_uri)) => {
                let edits = std::mem::take(by_uri).into_iter();
                *by_uri = edits.map(|(uri, edits)| (replace(&uri), edits)).collect();
            }
            (_, value) => for_each_uri(value, replace),
        }),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[cfg(unix)]
    #[test]
    fn odd_characters_survive_both_ways() {
        for character in (1..=127).map(char::from).chain(['é']).filter(|&it| it != '/') {
            let path = PathBuf::from(format!("/a{character}41/b{character}"));
            assert_eq!(to_path(from_path(&path).unwrap().as_str()).unwrap(), path);
        }
        let sloppy = to_path("file://localhost/a b/[é]|100%.td").unwrap();
        assert_eq!(sloppy, Path::new("/a b/[é]|100%.td"));
        assert_eq!(to_path("file:/a.td").unwrap(), Path::new("/a.td"));
        assert_eq!(to_path("untitled:/Untitled-1"), None);
    }

    #[cfg(windows)]
    #[test]
    fn windows_has_drives_and_shares() {
        assert_eq!(normal_form("file:///c%3A/a%20b/c.td"), "file:///C:/a%20b/c.td");
        for (path, uri) in [
            (r"C:\a b\c.td", "file:///C:/a%20b/c.td"),
            (r"\\?\C:\c.td", "file:///C:/c.td"),
            (r"\\host\share\c.td", "file://host/share/c.td"),
            (r"\\?\UNC\host\share\c.td", "file://host/share/c.td"),
        ] {
            assert_eq!(from_path(Path::new(path)).unwrap().as_str(), uri);
        }
    }

    #[test]
    fn a_file_is_spelled_like_the_folders_that_the_editor_has_named() {
        let mut spellings = Spellings::default();
        spellings.read(&mut json!({ "rootUri": "file:///c%3A/c%2b%2b/shop/" }), false);
        let spelled = |uri| spellings.of(&normal_form(uri));
        assert_eq!(spelled("file:///c%3A/c++/shop/a.td"), "file:///c%3A/c%2b%2b/shop/a.td");
        assert_eq!(spelled("file:///c%3A/c++/b.td"), "file:///c%3A/c%2b%2b/b.td");
    }
}
