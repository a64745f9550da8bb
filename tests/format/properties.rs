//! What holds for every file, told with a lexer that shares nothing with the formatter's.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::format;

/// Files and folders whose layout is what they test.
const LAYOUT_TESTS: [&str; 3] = [
    "td-corpus/beyond-llvm/endif-at-eof.td",
    "td-corpus/errors",
    "td-corpus/language/grammar-traps.td",
];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = r#"\s+|//[^\r\n]*|/\*|"(\\.|[^"\\])*"|\[\{(?s:.)*?\}\]|[-+!$]?\w+|\.\.\.|(?s:.)"#;
    Regex::new(&format!("(?-u)^(?:{kinds})")).unwrap()
});

/// Tokens, comments and runs of white space.
fn parts(mut text: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(found) = TOKEN.find(text) {
        let (mut end, mut depth) = (found.end(), usize::from(found.as_bytes() == b"/*"));
        while depth > 0 {
            (depth, end) = match &text[end..end + 2] {
                b"/*" => (depth + 1, end + 2),
                b"*/" => (depth - 1, end + 2),
                _ => (depth, end + 1),
            };
        }
        let (part, rest) = text.split_at(end);
        parts.push(part);
        text = rest;
    }
    parts
}

fn is_blank(part: &[u8]) -> bool {
    part.trim_ascii().is_empty()
}

/// The tokens, and the words of comments.
fn content(text: &[u8]) -> Vec<Vec<&[u8]>> {
    let words = |part| match <[u8]>::first(part) {
        Some(b'/') => part.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).collect(),
        _ => vec![part],
    };
    parts(text).into_iter().filter(|part| !is_blank(part)).map(words).collect()
}

/// Gives each line that starts with a token or a comment this indentation, where formatting is on.
pub fn indented(text: &[u8], indentation: &str) -> Vec<u8> {
    let (mut new, mut is_on) = (Vec::new(), true);
    for part in parts(text) {
        let has =
            |words: &str| part.starts_with(b"/") && String::from_utf8_lossy(part).contains(words);
        is_on = (is_on || has("clang-format on")) && !has("clang-format off");
        match part.iter().rposition(|&byte| byte == b'\n').filter(|_| is_on && is_blank(part)) {
            Some(end) => new.extend([&part[..=end], indentation.as_bytes()].concat()),
            None => new.extend(part),
        }
    }
    new
}

/// Asserts the properties, and gives the formatted text. A file with a syntax error has none.
pub fn checked(path: &Path, old: &[u8]) -> Result<Vec<u8>, tdr::Error> {
    let format = |text: &[u8]| tdr::format_bytes(path, text).unwrap();
    let new = tdr::format_bytes(path, old)?;
    assert!(content(old) == content(&new), "{path:?}: a token changes");
    assert!(format(&new) == new, "{path:?}: a second run changes it");
    for indentation in ["", "\t   "] {
        let mended = format(&indented(old, indentation));
        assert!(format(&mended) == mended, "{path:?}: it does not settle from {indentation:?}");
    }
    Ok(new)
}

fn td_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| td_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "td") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

fn own_files() -> Vec<PathBuf> {
    ["td-corpus", "tests", "examples"].map(Path::new).into_iter().flat_map(td_files).collect()
}

#[test]
fn our_files_are_formatted() {
    let mut unformatted = Vec::new();
    for path in own_files() {
        let old = fs::read(&path).unwrap();
        match checked(&path, &old) {
            Ok(new) if new != old => unformatted.push(path),
            Ok(_) => {}
            Err(error) => assert!(!error.to_string().contains("formatting"), "{error}"),
        }
    }
    unformatted.retain(|path| !LAYOUT_TESTS.iter().any(|exempt| path.starts_with(exempt)));
    assert!(unformatted.is_empty(), "run `tdr fmt` on {unformatted:#?}");
}

#[test]
fn any_white_space_between_tokens_settles() {
    let fillers = [" ", " ", "   ", "\t", "\n", "\n\n\n\n", " /*a*/ ", "  // b\n", "\n// c\n", ""];
    let (mut state, mut sound) = (1_u32, 0);
    for path in own_files() {
        let old = fs::read(&path).unwrap();
        if tdr::format_bytes(&path, &old).is_err() {
            continue;
        }
        let (mut shaken, mut is_directive) = (Vec::new(), false);
        for part in parts(&old) {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            is_directive = is_directive && !part.contains(&b'\n') || part.starts_with(b"#");
            shaken.extend(part);
            let is_kept = is_directive || is_blank(part) || part.starts_with(b"//");
            if !is_kept && state >> 30 == 0 {
                shaken.extend(fillers[(state >> 16) as usize % fillers.len()].as_bytes());
            }
        }
        match checked(&path, &shaken) {
            Ok(_) => sound += 1,
            Err(error) => assert!(!error.to_string().contains("formatting"), "{error}"),
        }
    }
    assert!(sound > 200, "only {sound} files still parse");
}

#[test]
fn deep_nesting_and_long_lines_stay_small() {
    let deep = format!("defvar a = {}{};\n", "[\n".repeat(20_000), "]\n".repeat(20_000));
    assert!(format(&deep).len() < 150 * deep.len());
    let comment = format!("def {}; // a\n{}", "A".repeat(20_000), "// b\n".repeat(1_000));
    assert!(format(&comment).len() < 150 * comment.len());
    let table = ["1,  ", "22, "].map(|cell| format!("defvar a = [{}0];\n", cell.repeat(20_000)));
    assert!(format(&table.concat()) == table.concat());
}

/// `FOLDERS` is a list like `PATH`. At most a twentieth of each folder's lines may change, or `MOST` percent.
#[test]
#[ignore = "needs other projects' files"]
fn other_projects_files_keep_their_content_and_most_lines() {
    let most: usize = std::env::var("MOST").map_or(5, |percent| percent.parse().unwrap());
    for folder in std::env::split_paths(&std::env::var_os("FOLDERS").expect("FOLDERS is not set")) {
        let (files, mut all, mut changed) = (td_files(&folder), 0, 0);
        for path in &files {
            let old = fs::read(path).unwrap();
            let new = checked(path, &old).unwrap_or_else(|error| panic!("{error}"));
            let mut new = new.split_inclusive(|&byte| byte == b'\n').peekable();
            for line in old.split_inclusive(|&byte| byte == b'\n') {
                // Only blank lines are ever dropped.
                all += 1;
                changed +=
                    usize::from(new.next_if(|it| is_blank(it) == is_blank(line)) != Some(line));
            }
        }
        println!("{}: {} files, {changed} of {all} lines change", folder.display(), files.len());
        assert!(all > 0 && 100 * changed <= most * all);
    }
}
