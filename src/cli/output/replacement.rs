//! Giving a file new content, whole or not at all, while it keeps its owner and permissions.
//!
//! The content is first written in full to a draft. If the draft can be made just like the file,
//! it is renamed over it, which no crash can leave half done. Otherwise it is copied into the file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use super::temporary::Temporary;

/// New content that is complete, but has not yet touched its file.
pub(crate) struct Replacement<'a> {
    path: &'a Path,
    draft: Temporary,
    /// How many hard links the file has. With none, it does not exist yet.
    links: u64,
    /// Whether the draft is beside the file, and has all its attributes.
    can_rename: bool,
}

impl<'a> Replacement<'a> {
    /// `path` has no symbolic link in it, and may not exist yet.
    pub fn new(
        path: &'a Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        let beside = Temporary::new_in(path.parent().unwrap_or(path), old.is_some());
        let is_beside = beside.is_ok();
        let (draft, mut file) = beside.or_else(|error| match error.kind() {
            // A file may be writable although its folder is not.
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem if old.is_some() => {
                Temporary::new_in(&std::env::temp_dir(), true).map_err(|_| error)
            }
            _ => Err(error),
        })?;
        content(&mut file)?;
        let can_rename =
            is_beside && old.as_ref().is_none_or(|old| copy_attributes(path, old, &file).is_ok());
        Ok(Replacement { path, draft, links: old.as_ref().map_or(0, link_count), can_rename })
    }

    pub fn draft(&self) -> &Path {
        self.draft.path()
    }

    /// For a file that tdr generates. Its other hard links keep the old text, since they may be a
    /// cache, a snapshot or a source.
    pub fn of_output(self) -> io::Result<Self> {
        self.check_permission()?;
        if self.links > 1 && !self.can_rename {
            let reason = "it has other hard links, and no new file like it can take its place";
            return Err(io::Error::other(reason));
        }
        Ok(self)
    }

    /// For a file that the user wrote. All its hard links get the new text.
    pub fn of_source(self) -> io::Result<Self> {
        self.check_permission()?;
        // Some file systems report a full disk only now.
        File::options().write(true).open(self.draft())?.sync_all()?;
        // Other systems keep access lists apart from the extended attributes that are copied.
        let can_rename = self.can_rename && cfg!(target_os = "linux") && self.links <= 1;
        Ok(Replacement { can_rename, ..self })
    }

    pub fn commit(self) -> io::Result<()> {
        if self.can_rename {
            match self.draft.rename(self.path) {
                // The file is mounted by itself, as containers allow.
                Err(error) if error.kind() == ErrorKind::ResourceBusy => {}
                renamed => return renamed,
            }
        }
        let (old, new) = (fs::read(self.path)?, fs::read(self.draft())?);
        let mut file = File::options().write(true).open(self.path)?;
        self.draft.hand_over(|draft| {
            let written = overwrite(&mut file, old.len(), &new);
            if let Err(error) = &written
                && restore(&mut file, &old).is_err()
                && !fs::read(self.path).is_ok_and(|now| now == old)
            {
                let advice = format!("it is damaged, but `{}` has its new text", draft.display());
                return Err(io::Error::other(format!("{error}; {advice}")));
            }
            let _ = fs::remove_file(draft);
            written
        })
    }

    /// A rename needs only the folder's permission, so the file's own is asked for.
    fn check_permission(&self) -> io::Result<()> {
        if self.links > 0 {
            File::options().write(true).open(self.path)?;
        }
        Ok(())
    }
}

#[cfg(unix)]
fn link_count(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::nlink(file)
}

#[cfg(not(unix))]
fn link_count(_file: &Metadata) -> u64 {
    1
}

/// The part beyond the file's old length goes first, so a full disk shows before any byte is lost.
fn overwrite(file: &mut File, old_length: usize, content: &[u8]) -> io::Result<()> {
    let (within, beyond) = content.split_at(old_length.min(content.len()));
    file.seek(SeekFrom::Start(within.len() as u64))?;
    file.write_all(beyond)?;
    file.rewind()?;
    file.write_all(within)?;
    file.set_len(content.len() as u64)?;
    file.sync_all()
}

fn restore(file: &mut File, old: &[u8]) -> io::Result<()> {
    file.set_len(old.len() as u64)?;
    overwrite(file, old.len(), old)
}

/// Gives the draft the file's owner, group, extended attributes and mode. On Linux, access lists
/// and security labels are extended attributes.
#[cfg(unix)]
fn copy_attributes(path: &Path, old: &Metadata, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    let names = |listed: io::Result<xattr::XAttrs>| match listed {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
        listed => listed.map(Vec::from_iter),
    };
    let new = draft.metadata()?;
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        fchown(draft, Some(old.uid()), Some(old.gid()))?;
    }
    // The draft may have inherited an access list from its folder.
    for name in [names(xattr::list(path))?, names(draft.list_xattr())?].concat() {
        match xattr::get(path, &name)? {
            value if value == draft.get_xattr(&name)? => {}
            Some(value) => draft.set_xattr(&name, &value)?,
            None => draft.remove_xattr(&name)?,
        }
    }
    draft.set_permissions(old.permissions())
}

#[cfg(not(unix))]
fn copy_attributes(_path: &Path, old: &Metadata, draft: &File) -> io::Result<()> {
    draft.set_permissions(old.permissions())
}
