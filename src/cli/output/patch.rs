//! A change to a file, as a diff that `patch` and `git apply` take.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use similar::{DiffOp, group_diff_ops};

use crate::fix::{compare_lines, lines};
use crate::source::{decode, real_path};

const CONTEXT_LINES: usize = 3;

/// How the header names the old and the new file.
#[derive(Default)]
pub(crate) struct Names<'a> {
    pub prefixes: [&'a str; 2],
    /// The real folder that a name starts from, if the file is outside the working directory.
    pub top: Option<&'a Path>,
}

/// Those tools compare bytes, and end lines only at LF. Where that makes the diff hard to read, a
/// readable one comes first, as a comment that they skip.
pub(crate) fn patch(path: &Path, names: Names, old: &[u8], new: &[u8]) -> Vec<u8> {
    let [from, to] = names.prefixes.map(|it| name_in_header(it, path, names.top));
    let header = [b"--- ", &from[..], b"\n+++ ", &to, b"\n"].concat();
    let mut out = Vec::new();
    if is_hard_to_read(old) {
        let [old, new] = [old, new].map(|it| decode(it.to_vec()).0);
        for line in lines(&[&header[..], &hunks(old.as_bytes(), new.as_bytes())].concat()) {
            out.extend([b"# ", line].concat());
        }
    }
    [out, header, hunks(old, new)].concat()
}

/// Whether the file is UTF-16, or has lines that end in CR alone.
fn is_hard_to_read(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
        || memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'))
}

fn hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let (old, new, mut out) = (lines(old), lines(new), Vec::new());
    for hunk in group_diff_ops(compare_lines(&old, &new), CONTEXT_LINES) {
        let [from, to] = [DiffOp::old_range, DiffOp::new_range]
            .map(|side| range_in_header(side(&hunk[0]).start..side(&hunk[hunk.len() - 1]).end));
        out.extend(format!("@@ -{from} +{to} @@\n").bytes());
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            out.extend(change.tag().to_string().bytes());
            out.extend(change.value());
            if !change.value().ends_with(b"\n") {
                out.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    out
}

/// Lines count from 1, and an empty range names the line before it.
fn range_in_header(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

/// The tools refuse links, `..` and absolute paths, so this is the real path from the working
/// directory or `top`. A file outside these keeps the name that it was given.
fn name_in_header(prefix: &str, path: &Path, top: Option<&Path>) -> Vec<u8> {
    let (real, here) = (real_path(path), std::env::current_dir().map(|it| real_path(&it)));
    let inside = here.as_deref().into_iter().chain(top).find_map(|folder| {
        let parts = real.strip_prefix(folder).ok()?.iter();
        Some(Vec::from_iter(parts.map(|part| part.as_encoded_bytes())).join(&b'/'))
    });
    let name = inside.unwrap_or_else(|| path.as_os_str().as_encoded_bytes().to_vec());
    let name = [prefix.as_bytes(), &name].concat();
    let is_special = |byte: &u8| byte.is_ascii_control() || matches!(byte, b'"' | b'\\');
    if name.iter().any(is_special) || name.trim_ascii() != name {
        let spell = |byte: &u8| match is_special(byte) {
            true => format!("\\{byte:03o}").into_bytes(),
            false => vec![*byte],
        };
        return [b"\"", &Vec::from_iter(name.iter().flat_map(spell))[..], b"\""].concat();
    }
    // A tab ends a name that has spaces.
    if name.contains(&b' ') { [&name[..], b"\t"].concat() } else { name }
}
