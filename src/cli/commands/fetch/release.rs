//! From the name that the user gives to what git is asked for.

use super::git::{Ref, Source};
use crate::diagnostic::Diagnostic;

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
pub(super) fn resolve(name: &str, refs: &[Ref]) -> Result<String, Diagnostic> {
    let Some(wanted) = numbers(name) else { return Ok(name.to_owned()) };
    let tags = Vec::from_iter(refs.iter().filter_map(|it| it.name.strip_prefix("refs/tags/")));
    if tags.contains(&name) {
        return Ok(name.to_owned());
    }
    let releases =
        tags.iter().filter_map(|tag| Some((numbers(tag.strip_prefix(TAG_PREFIX)?)?, tag)));
    let newest = releases.clone().filter(|(numbers, _)| numbers.starts_with(&wanted)).max();
    newest.map(|(_, &tag)| tag.to_owned()).ok_or_else(|| {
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

/// What to fetch for a revision. As for `git switch`, a branch that a clone has only from its own
/// remote counts too. `refs` are the branches and tags, and `others` is asked only if they lack it.
pub(super) fn source(
    revision: &str,
    mut refs: Vec<Ref>,
    others: impl FnOnce() -> Result<Vec<Ref>, Diagnostic>,
) -> Result<Source, Diagnostic> {
    // Git itself tries these.
    let spellings = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
    let is_meant = |it: &Ref| spellings.map(Some).contains(&it.name.strip_suffix(revision));
    let is_hash =
        matches!(revision.len(), 40 | 64) && revision.bytes().all(|it| it.is_ascii_hexdigit());
    let mut name = revision.to_owned();
    if !is_hash && !refs.iter().any(is_meant) {
        refs.extend(others()?);
        if !refs.iter().any(is_meant) {
            name = remote_branch(revision, &refs)?.unwrap_or(name);
        }
    }
    let hash_length = refs.first().map_or(revision.len(), |it| it.hash.len());
    Ok(Source { name, is_sha256: hash_length == 64 })
}

fn remote_branch(branch: &str, refs: &[Ref]) -> Result<Option<String>, Diagnostic> {
    let found = Vec::from_iter(refs.iter().filter_map(|it| {
        let short = it.name.strip_prefix("refs/remotes/")?;
        (short.split_once('/')?.1 == branch).then_some((short, it))
    }));
    if found.windows(2).all(|pair| pair[0].1.hash == pair[1].1.hash) {
        return Ok(found.first().map(|(_, it)| it.name.clone()));
    }
    let names = Vec::from_iter(found.iter().map(|(short, _)| format!("`{short}`")));
    let error = Diagnostic::error(format!("the repository's remotes differ on `{branch}`"));
    Err(error.with_hint(format!("name one of {}", names.join(", "))))
}

fn numbers(version: &str) -> Option<Vec<u16>> {
    version.split('.').map(|part| part.parse::<u16>().ok()).collect()
}
