//! Refusing an output that would overwrite a file that the run reads, or another of its outputs.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::target::Target;
use crate::cli::input::STDIN_NAME;
use crate::diagnostic::Diagnostic;
use crate::source::{Location, real_path};

/// What each file is needed for, however its path is spelled.
#[derive(Default)]
pub(crate) struct Claims(FxHashMap<FileId, Claim>);

struct Claim {
    /// Completes a sentence about an output that would take the file.
    objection: String,
    location: Option<Location>,
    /// Streams follow one another, so several may share a file.
    is_stream: bool,
}

impl Claims {
    /// Notes a file that is read. `role` says what it is, as in "an input".
    pub fn read(&mut self, path: &Path, role: &str, location: Option<&Location>) {
        let (objection, location) = (format!("is also {role}"), location.cloned());
        self.add(FileId::of(path), Claim { objection, location, is_stream: false });
    }

    pub fn sources<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        for path in paths {
            let objection = format!("would replace the source file `{}`", path.display());
            let is_stdin = path == Path::new(STDIN_NAME);
            let path = if is_stdin { Path::new("/dev/stdin") } else { path };
            self.add(FileId::of(path), Claim { objection, location: None, is_stream: false });
        }
    }

    /// Notes a file that is written.
    pub fn write(&mut self, target: &Target, role: &str, location: Option<&Location>) {
        let is_stream = matches!(target, Target::Stream(_));
        let (objection, location) = (format!("is also {role}"), location.cloned());
        self.add(FileId::of_target(target), Claim { objection, location, is_stream });
    }

    /// Refuses an output whose file is claimed. `name` is its path as the user wrote it.
    pub fn check(&self, name: &Path, target: &Target) -> Result<(), Diagnostic> {
        let claim = FileId::of_target(target).and_then(|file| self.0.get(&file));
        let is_stream = matches!(target, Target::Stream(_));
        let Some(claim) = claim.filter(|claim| !(claim.is_stream && is_stream)) else {
            return Ok(());
        };
        let error = Diagnostic::error(format!("`{}` {}", name.display(), claim.objection));
        Err(claim
            .location
            .iter()
            .fold(error, |error, at| error.with_step("named here", at.clone())))
    }

    fn add(&mut self, file: Option<FileId>, claim: Claim) {
        if let Some(file) = file {
            self.0.entry(file).or_insert(claim);
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum FileId {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    fn of_target(target: &Target) -> Option<FileId> {
        match target {
            // Its path is resolved already.
            _ if target.is_new() => Some(FileId::Path(target.path())),
            _ => FileId::of(&target.path()),
        }
    }

    /// Devices and pipes have none, since they hold nothing to lose.
    fn of(path: &Path) -> Option<FileId> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => None,
            // Resolving a path takes a system call for each of its parts. Hard links need it,
            // as each is replaced on its own.
            #[cfg(unix)]
            Ok(found) if found.nlink() <= 1 => Some(FileId::Inode(found.dev(), found.ino())),
            _ => Some(FileId::Path(real_path(path))),
        }
    }
}
