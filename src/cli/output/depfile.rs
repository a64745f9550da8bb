//! A depfile that Make, Ninja and CMake all read alike.
//!
//! A few characters have no spelling that suits all three. They get Make's, because the others
//! then see a missing file and run the rule again, where Make would fail or miss a change.
//! The exception is the output's own path, which CMake gives in full and compares as it stands.

use std::collections::BTreeSet;
use std::path::Path;

use super::target::Target;
use crate::cli::input::STDIN_NAME;
use crate::diagnostic::Diagnostic;
use crate::source::Fetched;

/// Make expands this variable to nothing, and Ninja skips both characters.
const EMPTY_WORD: &[u8] = b"$|";

/// The rule for an output that is made from these sources.
pub(super) fn rule(output: &Path, sources: &[&Path]) -> Result<Vec<u8>, Diagnostic> {
    let list = Fetched::list_behind(sources.iter().copied());
    let files = sources.iter().copied().filter(|source| !is_stream(source)).chain(list.as_deref());
    // A build that names the output in full may run tdr in another folder than its own.
    let spelled = |file: &Path| match output.is_absolute() || is_ambiguous(file) {
        true => std::path::absolute(file).unwrap_or_else(|_| file.to_owned()).into_os_string(),
        false => file.as_os_str().to_owned(),
    };
    let files = BTreeSet::from_iter(files.map(spelled));
    let words = files.into_iter().map(|file| escaped(file.as_ref(), false));
    let mut dependencies = words.collect::<Result<Vec<_>, _>>()?;
    // Make sees an assignment if the first word after the colon has a `=`.
    match dependencies.iter().position(|word| !word.contains(&b'=')) {
        Some(plain) => dependencies[..=plain].rotate_right(1),
        None if dependencies.is_empty() => {}
        None => dependencies.insert(0, word_without_equals()),
    }
    let line = |target: &[u8]| {
        // To Make, `&:` is one token.
        let colon: &[u8] = if target.ends_with(b"&") { b" :" } else { b":" };
        let words = [&[[target, colon].concat()], &dependencies[..]].concat();
        [words.join(&b' '), vec![b'\n']].concat()
    };
    let target = escaped(output, true)?;
    // Make sets this variable for the commands that it runs.
    let may_be_for_make = output.is_relative() || std::env::var_os("MAKELEVEL").is_some();
    if !(may_be_for_make && target.iter().any(|byte| b"=%".contains(byte))) {
        return Ok(line(&target));
    }
    let mut for_make = Vec::new();
    for &byte in &target {
        match byte {
            // Make takes a `=` in a target only from a function.
            b'=' => for_make.extend(b"$(strip =)"),
            b'%' => {
                quote_next(&mut for_make);
                for_make.push(byte);
            }
            _ => for_make.push(byte),
        }
    }
    // CMake needs the plain name. The empty word keeps Make from reading that line as an assignment.
    Ok([line(&for_make), line(&[EMPTY_WORD, b" ", &target].concat())].concat())
}

/// Standard input and a shell's `<(...)` are gone by the next build.
fn is_stream(source: &Path) -> bool {
    let is_special = source.starts_with("/dev") || source.starts_with("/proc");
    source == Path::new(STDIN_NAME) || is_special && matches!(Target::of(source), Target::Stream(_))
}

/// CMake takes an empty word for a missing file, so tdr's own path is better: the output does
/// depend on it.
fn word_without_equals() -> Vec<u8> {
    let program = std::env::current_exe().ok().and_then(|path| escaped(&path, false).ok());
    program.filter(|word| !word.contains(&b'=')).unwrap_or_else(|| EMPTY_WORD.to_vec())
}

/// Make reads a leading `~` as a home folder, even after `./`, and a leading `=` or `+=` as an
/// operator.
fn is_ambiguous(path: &Path) -> bool {
    matches!(
        path.strip_prefix(".").unwrap_or(path).as_os_str().as_encoded_bytes(),
        [b'~' | b'=', ..] | [b'+' | b'?' | b'!' | b':', b'=', ..]
    )
}

fn escaped(path: &Path, is_target: bool) -> Result<Vec<u8>, Diagnostic> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if bytes.contains(&b'\n') || bytes.contains(&b'\r') || bytes.ends_with(b"\\") {
        return Err(Diagnostic::error(format!("a depfile cannot hold the path {path:?}")));
    }
    let (is_pattern, mut word) = (matches_other_files(path), Vec::new());
    for &byte in bytes {
        match byte {
            b':' if cfg!(windows) => {}
            // Here the backslash of a folder may come before it, and Ninja keeps that one.
            b'#' if cfg!(windows) => word.push(b'\\'),
            b' ' | b'\t' | b'#' | b':' => quote_next(&mut word),
            b'|' if !is_target => quote_next(&mut word),
            // Make looks for the start of a recipe twice, and removes the quoting each time.
            b';' => (0..2).for_each(|_| quote_next(&mut word)),
            b'*' | b'?' | b'[' | b'\\' if is_pattern && !cfg!(windows) => word.push(b'\\'),
            b'$' => word.push(b'$'),
            _ => {}
        }
        word.push(byte);
    }
    Ok(word)
}

/// Adds a backslash, and doubles those before it.
fn quote_next(word: &mut Vec<u8>) {
    let backslashes = word.iter().rev().take_while(|&&byte| byte == b'\\').count();
    word.extend(std::iter::repeat_n(b'\\', backslashes + 1));
}

/// Whether Make would expand the path's wildcards to another file. If not, it takes them as they
/// stand, like Ninja and CMake.
fn matches_other_files(path: &Path) -> bool {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?', '[']));
    let matches = pattern.and_then(|pattern| glob::glob(pattern).ok());
    let own = path.strip_prefix(".").unwrap_or(path);
    matches.into_iter().flatten().flatten().any(|found| found != own)
}
