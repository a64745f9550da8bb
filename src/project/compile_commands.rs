//! `tablegen_compile_commands.yml`, which LLVM's CMake rules write: one key a line, in little
//! of YAML.

use super::cmake;
use super::config::{Build, Config, Search};
use crate::diagnostic::Diagnostic;

pub(super) const NAME: &str = "tablegen_compile_commands.yml";

pub(super) fn read(config: &Config) -> Result<Build, Diagnostic> {
    let (mut build, mut end) = (Build::default(), 0);
    let (mut input, mut search) = (None, Search::default());
    for line in config.text().split('\n').chain(["---"]) {
        let start = end;
        end += line.len() + 1;
        match line.trim().split_once(':') {
            _ if line.starts_with("---") || line.starts_with("...") => {
                let search = std::mem::take(&mut search);
                build.inputs.extend(input.take().map(|input| (input, search)));
            }
            _ if line.trim().is_empty() || line.trim().starts_with('#') => {}
            Some(("filepath", path)) => {
                let (parts, is_partial) = cmake::items(&unquoted(path));
                input = (!is_partial).then(|| config.folder().join(parts.join(";")));
            }
            Some(("includes", list)) => {
                let (folders, is_partial) = cmake::items(&unquoted(list));
                let include_dirs = folders.iter().map(|it| config.folder().join(it)).collect();
                search = Search { include_dirs, is_partial, ..search };
            }
            // A later LLVM may write more keys.
            Some((key, _)) if key.chars().all(|it| it.is_alphanumeric() || it == '_') => {}
            _ => {
                let message = "expected `--- !FileInfo:`, `filepath: ...` or `includes: ...`";
                return Err(Diagnostic::warning(message)
                    .at(config.locate(start..end - 1))
                    .with_hint("this file is left out; running CMake again rewrites it"));
            }
        }
    }
    Ok(build)
}

/// CMake escapes nothing, so a single backslash is part of a path.
fn unquoted(value: &str) -> String {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    match (inside('"'), inside('\'')) {
        (Some(text), _) => text.replace(r"\\", r"\"),
        (_, Some(text)) => text.replace("''", "'"),
        _ => value.to_owned(),
    }
}
