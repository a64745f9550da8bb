//! From the number of a release to LLVM's tag for it.

use crate::Diagnostic;

const TAG_PREFIX: &str = "llvmorg-";

/// Refuses what git would read as a flag, a pattern or several names.
pub(super) fn name(text: &str) -> Result<String, &'static str> {
    let is_odd = |it: char| it.is_whitespace() || it.is_control() || ":*?[^~\\".contains(it);
    match text.is_empty() || text.starts_with(['-', '+']) || text.contains(is_odd) {
        true => Err("expected a release, a tag, a branch or a commit hash"),
        false => Ok(text.to_owned()),
    }
}

/// A number such as `22` or `22.1` stands for the newest release that starts so, unless it is a
/// tag itself. Any other name is left to git.
pub(super) fn resolve(
    name: &str,
    tags: impl FnOnce() -> Result<Vec<String>, Diagnostic>,
) -> Result<String, Diagnostic> {
    let Some(wanted) = numbers(name) else { return Ok(name.to_owned()) };
    let tags = tags()?;
    if tags.iter().any(|tag| tag == name) {
        return Ok(name.to_owned());
    }
    let releases =
        tags.iter().filter_map(|tag| Some((numbers(tag.strip_prefix(TAG_PREFIX)?)?, tag)));
    let newest = releases.clone().filter(|(numbers, _)| numbers.starts_with(&wanted)).max();
    newest.map(|(_, tag)| tag.clone()).ok_or_else(|| {
        let hint = match releases.max() {
            Some((newest, tag)) if wanted.first() > newest.first() => format!(
                "its newest is {}; for what comes after that, name `main` or the commit that you build on",
                &tag[TAG_PREFIX.len()..]
            ),
            Some((_, tag)) => format!("its newest is {}", &tag[TAG_PREFIX.len()..]),
            None => {
                format!("it has no tag like `{TAG_PREFIX}22.1.0`; name a tag, branch or commit")
            }
        };
        Diagnostic::error(format!("the repository has no release {name}")).with_hint(hint)
    })
}

fn numbers(version: &str) -> Option<Vec<u16>> {
    version.split('.').map(|part| part.parse::<u16>().ok()).collect()
}
