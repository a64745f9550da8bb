//! One spelling for all paths to a file.

use std::path::{Component, Path, PathBuf};

/// The absolute path without links that `path` names, or will name once it and its folders exist.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(Path::new(".").join(path)) else { return path.to_owned() };
    let existing = path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, start)));
    let Some((mut real, start)) = existing else { return path };
    let mut may_exist = false;
    for part in path.components().skip(start.components().count()) {
        if part == Component::ParentDir {
            real.pop();
            may_exist = true;
        } else {
            real.push(part);
        }
        // Only a `..` leads back to what exists.
        if may_exist {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn links_are_resolved_around_what_does_not_exist() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        std::fs::create_dir_all(top.join("deep/own")).unwrap();
        std::os::unix::fs::symlink("deep/own", top.join("link")).unwrap();
        for (written, real) in [
            ("link/new/a.td", "deep/own/new/a.td"),
            ("link/../a.td", "deep/a.td"),
            ("new/../link/a.td", "deep/own/a.td"),
        ] {
            assert_eq!(real_path(&top.join(written)), top.join(real));
        }
        assert_eq!(real_path(Path::new("")), Path::new(".").canonicalize().unwrap());
    }
}
