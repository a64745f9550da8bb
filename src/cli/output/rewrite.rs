//! Changing a file that the user wrote. Every command that edits sources does so through here.

use std::hash::Hash;
use std::path::Path;
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::replacement::Replacement;
use super::target::Target;
use super::temporary::{holding_signals, is_signalled};
use super::{cannot_write, holds};
use crate::diagnostic::Diagnostic;
use crate::fix::Rewritten;

/// Gives each file its new bytes, and changes nothing else about it. If this fails or is
/// interrupted, all files are as they were.
pub(crate) fn rewrite(files: &[Rewritten]) -> Result<(), Diagnostic> {
    let mut seen = FxHashMap::default();
    let mut distinct = Vec::new();
    for file in files {
        let fail = |reason: &str| Err(cannot_write(&file.path, &io::Error::other(reason)));
        let earlier = (files.len() > 1).then(|| seen.insert(identity(&file.path), &file.new));
        match (earlier.flatten(), Target::of(&file.path)) {
            (Some(new), _) if *new == file.new => {}
            (Some(_), _) => return fail("it has a hard link that would get other text"),
            (None, Target::File(real)) => distinct.push((file, real)),
            (None, _) => return fail("it is not a regular file; for a stream, use `-`"),
        }
    }
    // The old texts are drafted too, so that a full disk cannot keep them from coming back.
    let mut drafts = Vec::new();
    for (index, (file, real)) in distinct.iter().enumerate() {
        let draft = |text| draft(real, text).map_err(|error| cannot_write(&file.path, &error));
        let undo = (index + 1 < distinct.len()).then(|| draft(&file.old)).transpose()?;
        drafts.push((draft(&file.new)?, undo));
    }
    holding_signals(|| {
        let mut written = Vec::new();
        let result = distinct.iter().zip(drafts).try_for_each(|((file, real), (new, undo))| {
            commit(new, real, &file.old).map_err(|error| cannot_write(&file.path, &error))?;
            written.extend(undo.map(|undo| (file, undo)));
            Ok(())
        });
        result.map_err(|error: Diagnostic| {
            error.with_hints(written.into_iter().filter_map(|(file, undo)| {
                let (path, reason) = (file.path.display(), undo.commit().err()?);
                Some(format!("`{path}` could not get its old text back: {reason}"))
            }))
        })
    })
}

fn draft<'a>(file: &'a Path, text: &[u8]) -> io::Result<Replacement<'a>> {
    // The system would let the superuser write it.
    if fs::metadata(file)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    Replacement::new(file, |out| out.write_all(text))?.of_source()
}

fn commit(new: Replacement, file: &Path, old: &[u8]) -> io::Result<()> {
    if !holds(file, |out| out.write_all(old))? {
        return Err(io::Error::other("another program has changed it since tdr read it"));
    } else if is_signalled() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    new.commit()
}

/// A key that all names of a file share, so that a caller can rewrite each file once.
pub(crate) fn identity(path: &Path) -> impl Hash + Eq + use<> {
    #[cfg(unix)]
    return {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).map(|file| (file.dev(), file.ino())).map_err(|_| path.to_owned())
    };
    #[cfg(not(unix))]
    Target::of(path).path()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_was_saved_meanwhile_is_kept_and_earlier_files_are_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let files = [("a.td", "def  A;"), ("b.td", "def  B;"), ("c.td", "def  A;")];
        let changes = files.map(|(name, saved)| {
            let path = folder.path().join(name);
            fs::write(&path, saved).unwrap();
            Rewritten { path, old: b"def  A;".into(), new: b"def A;\n".into() }
        });
        let error = rewrite(&changes).unwrap_err();
        assert!(error.message().ends_with("has changed it since tdr read it"));
        for (name, saved) in files {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), saved);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
