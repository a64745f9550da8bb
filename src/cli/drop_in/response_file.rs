//! `@FILE` on a command line, by the rules of LLVM's tools.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::Diagnostic;

/// Replaces each `@FILE` by the words in that file. Also gives the files that were read.
pub(crate) fn expand(words: Vec<OsString>) -> Result<(Vec<OsString>, Vec<PathBuf>), Diagnostic> {
    let (mut expanded, mut files) = (Vec::new(), Vec::new());
    let mut open = vec![(PathBuf::new(), words.into_iter())];
    while let Some((_, words)) = open.last_mut() {
        let Some(word) = words.next() else {
            open.pop();
            continue;
        };
        let Some(path) = word.as_encoded_bytes().strip_prefix(b"@") else {
            expanded.push(word);
            continue;
        };
        let path = PathBuf::from(os_string(path));
        let unusable = |reason: &str| {
            let path = path.display();
            Diagnostic::error(format!("cannot use the response file `{path}`: {reason}"))
        };
        // Nested paths too start at the working directory, so a cycle repeats a spelling.
        match std::fs::read(&path) {
            Ok(_) if open.iter().any(|outer| outer.0 == path) => {
                return Err(unusable("it includes itself"));
            }
            Ok(bytes) => {
                open.push((path.clone(), words_of(&bytes).into_iter()));
                files.push(path);
            }
            // The name of an input or a folder may start with `@`.
            Err(error) if error.kind() == ErrorKind::NotFound => expanded.push(word),
            Err(error) => return Err(unusable(&error.to_string())),
        }
    }
    Ok((expanded, files))
}

fn words_of(bytes: &[u8]) -> Vec<OsString> {
    let split = if cfg!(windows) { split_windows } else { split_gnu };
    let words = match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => split(encoding.decode(bytes).0.as_bytes()),
        mark => split(&bytes[mark.map_or(0, |(_, length)| length)..]),
    };
    words.iter().map(|word| os_string(word)).collect()
}

/// On Unix a path need not be UTF-8.
pub(super) fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// Both kinds of quote group, a backslash escapes anything anywhere, and no word is empty.
fn split_gnu(mut rest: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut quote) = (Vec::new(), Vec::new(), None);
    while let [byte, tail @ ..] = rest {
        rest = tail;
        match (*byte, quote, tail) {
            (b'\\', _, [escaped, tail @ ..]) => {
                word.push(*escaped);
                rest = tail;
            }
            (b'"' | b'\'', None, _) => quote = Some(*byte),
            (byte, Some(closing), _) if byte == closing => quote = None,
            (byte, None, _) if is_blank(byte) => words.push(std::mem::take(&mut word)),
            (byte, ..) => word.push(byte),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

/// As Microsoft's C runtime splits arguments: only `"` groups, and backslashes are plain text
/// unless a `"` follows them.
fn split_windows(mut rest: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<Vec<u8>>, false);
    while let [byte, tail @ ..] = rest {
        if is_blank(*byte) && !is_quoted {
            words.extend(word.take());
            rest = tail;
            continue;
        }
        let word = word.get_or_insert_default();
        let backslashes = rest.iter().take_while(|&&byte| byte == b'\\').count();
        let (text, length): (&[u8], _) = match (backslashes, &rest[backslashes..]) {
            (0, [b'"', b'"', ..]) if is_quoted => (b"\"", 2),
            (0, [b'"', ..]) => {
                is_quoted = !is_quoted;
                (b"", 1)
            }
            (0, _) => (&rest[..1], 1),
            // Each pair is one backslash, and an odd one makes the quote plain text.
            (count, [b'"', ..]) if count % 2 == 1 => (&rest[count / 2 + 1..=count], count + 1),
            (count, [b'"', ..]) => (&rest[..count / 2], count),
            (count, _) => (&rest[..count], count),
        };
        word.extend(text);
        rest = &rest[length..];
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    #[track_caller]
    fn check(split: fn(&[u8]) -> Vec<Vec<u8>>, text: &str, words: &[&str]) {
        let found = split(text.as_bytes()).into_iter().map(|word| String::from_utf8(word).unwrap());
        assert_eq!(Vec::from_iter(found), words);
    }

    /// These are the words that mlir-tblgen 22 finds on Linux.
    #[test]
    fn gnu_words() {
        let check = |text, words: &[&str]| check(super::split_gnu, text, words);
        check("a #b\n# c", &["a", "#b", "#", "c"]);
        check(r"a\\b a\b a\ b", &[r"a\b", "ab", "a b"]);
        check(r#"'a\b' "a\b" "a\"b" 'a\'b' "a""b""#, &["ab", "ab", "a\"b", "a'b", "ab"]);
        check(r#"a "" b"#, &["a", "b"]);
        check("\"a b", &["a b"]);
        check(r"a\", &[r"a\"]);
        check("a\\\nb c\r\nd\x0be\x0cf\tg", &["a\nb", "c", "d\x0be\x0cf", "g"]);
    }

    #[test]
    fn windows_words() {
        let check = |text, words: &[&str]| check(super::split_windows, text, words);
        check("-IC:\\a\\b\\ \\\\host\\c\r\n#d", &[r"-IC:\a\b\", r"\\host\c", "#d"]);
        check(r#""C:\My Files\a.td" it's 'a b'"#, &[r"C:\My Files\a.td", "it's", "'a", "b'"]);
        check(r#"a\\\b d"e f"g h"#, &[r"a\\\b", "de fg", "h"]);
        check(r#"a\\\"b c\"d"#, &[r#"a\"b"#, "c\"d"]);
        check(r#"a\\\\"b c" "d\\" e"#, &[r"a\\b c", r"d\", "e"]);
        check(r#"a "" b"#, &["a", "", "b"]);
        check(r#"a"b"" c d"#, &["ab\" c d"]);
    }
}
