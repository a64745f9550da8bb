//! Between paths and the protocol's URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde_json::Value;

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// What no URI may hold, but some editors leave in theirs.
const NEVER_VALID: &[u8] = b" \"<>[\\]^`{|}";

/// Only a `file:` URI has one.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let bytes = decode(uri, cfg!(windows))?;
    #[cfg(unix)]
    let path: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    let path = String::from_utf8(bytes).ok()?;
    Some(path.into())
}

pub(super) fn from_path(path: &Path) -> Uri {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let uri = encode(path.as_os_str().as_encoded_bytes(), cfg!(windows));
    uri.parse().expect("all else is escaped")
}

/// Escapes what would make lsp-types refuse the URIs in a message.
pub(super) fn mend_all(params: &mut Value) {
    match params {
        Value::Array(items) => items.iter_mut().for_each(mend_all),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| match value {
            Value::String(uri) if key == "uri" || key == "rootUri" => *uri = mend(uri),
            _ => mend_all(value),
        }),
        _ => {}
    }
}

fn mend(uri: &str) -> String {
    let bytes = uri.as_bytes();
    let starts_escape = |at: usize| {
        bytes.get(at + 1..at + 3).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let mended = bytes.iter().enumerate().map(|(at, &byte)| {
        let is_stray = byte == b'%' && !starts_escape(at);
        match byte.is_ascii_graphic() && !NEVER_VALID.contains(&byte) && !is_stray {
            true => &uri[at..=at],
            false => percent_encoding::percent_encode_byte(byte),
        }
    });
    mended.collect()
}

fn decode(uri: &Uri, for_windows: bool) -> Option<Vec<u8>> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let host = uri.authority().map(|it| it.as_str()).filter(|it| !["", "localhost"].contains(it));
    let host = host.map(|host| format!("//{host}")).unwrap_or_default();
    let mut path = Vec::from_iter(percent_decode_str(&(host + uri.path().as_str())));
    if for_windows {
        if let [b'/', drive, b':', ..] = &mut path[..] {
            drive.make_ascii_uppercase();
            path.remove(0);
        }
        path.iter_mut().filter(|byte| **byte == b'/').for_each(|byte| *byte = b'\\');
    }
    Some(path)
}

fn encode(path: &[u8], for_windows: bool) -> String {
    let escaped = |path: &[u8]| percent_encode(path, ESCAPED_IN_PATH).to_string();
    if !for_windows {
        return format!("file://{}", escaped(path));
    }
    let path = Vec::from_iter(path.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }));
    match path.strip_prefix(b"//?/").unwrap_or(&path) {
        [drive, b':', rest @ ..] => format!("file:///{}:{}", escaped(&[*drive]), escaped(rest)),
        [b'U', b'N', b'C', b'/', share @ ..] | [b'/', b'/', share @ ..] => {
            format!("file://{}", escaped(share))
        }
        other => format!("file:///{}", escaped(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(uri: &str, for_windows: bool) -> Option<String> {
        decode(&mend(uri).parse().unwrap(), for_windows).map(|it| String::from_utf8(it).unwrap())
    }

    #[test]
    fn odd_characters_survive_both_ways() {
        let odd = "/a b/é#?%41[1]\\.td";
        assert_eq!(encode(odd.as_bytes(), false), "file:///a%20b/%C3%A9%23%3F%2541%5B1%5D%5C.td");
        assert_eq!(path(&encode(odd.as_bytes(), false), false).unwrap(), odd);
        assert_eq!(path("file://localhost/a b/[é]|100%.td", false).unwrap(), "/a b/[é]|100%.td");
        assert_eq!(path("file:/a.td", false).unwrap(), "/a.td");
        assert_eq!(path("untitled:Untitled-1", false), None);
    }

    #[test]
    fn windows_has_drives_and_shares() {
        assert_eq!(path("file:///c%3A/a%20b/c.td", true).unwrap(), r"C:\a b\c.td");
        assert_eq!(path("file://host/share/c.td", true).unwrap(), r"\\host\share\c.td");
        for (path, uri) in [
            (r"C:\a b\c.td", "file:///C:/a%20b/c.td"),
            (r"\\?\C:\c.td", "file:///C:/c.td"),
            (r"\\host\share\c.td", "file://host/share/c.td"),
            (r"\\?\UNC\host\share\c.td", "file://host/share/c.td"),
        ] {
            assert_eq!(encode(path.as_bytes(), true), uri);
        }
    }
}
