//! Changing a file that the user wrote. Every command that edits sources does so through here.

use std::hash::Hash;
use std::path::Path;
use std::{fs, io};

use super::replacement::Replacement;
use super::target::Target;
use super::{cannot_write, holds};
use crate::diagnostic::Diagnostic;

/// Replaces the bytes `old` with `new`, and changes nothing else about the file. If this fails,
/// the file is as it was.
pub(crate) fn rewrite(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Diagnostic> {
    let attempt = || {
        let Target::File(file) = Target::of(path) else {
            return Err(io::Error::other("it is not a regular file; for a stream, use `-`"));
        };
        // The system would let the superuser write it.
        if fs::metadata(&file)?.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let replacement = Replacement::new(&file, |out| out.write_all(new))?.of_source()?;
        if !holds(&file, |out| out.write_all(old))? {
            return Err(io::Error::other("another program has changed it since tdr read it"));
        }
        replacement.commit()
    };
    attempt().map_err(|error| cannot_write(path, &error))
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
    fn an_edit_that_was_saved_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.td");
        fs::write(&path, "def  B;").unwrap();
        let error = rewrite(&path, b"def  A;", b"def A;\n").unwrap_err();
        assert!(error.message().ends_with("has changed it since tdr read it"));
        assert_eq!(fs::read(&path).unwrap(), b"def  B;");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
