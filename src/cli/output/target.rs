//! What the path of an output stands for: a file to replace, or a stream to write into.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::source::real_path;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) enum Target {
    /// A regular file, or none yet. No link is left in the path, so replacing it keeps them all.
    File(PathBuf),
    Stream(Stream),
}

pub(crate) enum Stream {
    Stdout,
    /// One that the caller has opened for tdr, such as `/dev/stdout` or `/dev/fd/3`.
    #[cfg(unix)]
    Descriptor(std::os::fd::RawFd),
    /// A device, a pipe, what another process has open, or what the system will refuse.
    Named(PathBuf),
}

impl Target {
    /// Call this while tdr has no file open, so that any descriptor is the caller's.
    pub fn of(path: &Path) -> Target {
        let given = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut path = given.clone();
        for _ in 0..=MOST_LINKS {
            let Some((folder, name)) = path.parent().zip(path.file_name()) else { break };
            // `out/` names a folder.
            if !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()) {
                break;
            }
            let folder = real_path(folder);
            let file = folder.join(name);
            #[cfg(unix)]
            if let Some(stream) = open_file(&file) {
                return Target::Stream(stream);
            }
            if file.symlink_metadata().ok().is_none_or(|found| found.is_file()) {
                return Target::File(file);
            }
            let Ok(link) = fs::read_link(&file) else { break };
            path = folder.join(link);
        }
        Target::Stream(Stream::Named(given))
    }

    pub fn is_new(&self) -> bool {
        matches!(self, Target::File(path) if !path.exists())
    }

    /// A path that leads to the target.
    pub fn path(&self) -> PathBuf {
        match self {
            Target::File(path) | Target::Stream(Stream::Named(path)) => path.clone(),
            Target::Stream(Stream::Stdout) => "/dev/stdout".into(),
            #[cfg(unix)]
            Target::Stream(Stream::Descriptor(number)) => format!("/dev/fd/{number}").into(),
        }
    }
}

impl Stream {
    pub fn open(&self) -> io::Result<Box<dyn io::Write>> {
        Ok(match self {
            Stream::Stdout => Box::new(io::stdout().lock()),
            // Opened by name, it would have a position of its own, and the caller's next write
            // would land on ours.
            #[cfg(unix)]
            Stream::Descriptor(number) => {
                // SAFETY: `Target::of` found it open, and nothing closes an inherited descriptor.
                let inherited = unsafe { std::os::fd::BorrowedFd::borrow_raw(*number) };
                Box::new(File::from(inherited.try_clone_to_owned()?))
            }
            Stream::Named(path) => {
                let is_file = fs::metadata(path)?.is_file();
                Box::new(File::options().write(true).append(is_file).open(path)?)
            }
        })
    }
}

/// The stream behind an entry in a process's folder of descriptors.
#[cfg(unix)]
fn open_file(entry: &Path) -> Option<Stream> {
    let folder = entry.parent().filter(|folder| folder.ends_with("fd"))?;
    let is_own = folder == Path::new("/dev/fd")
        || fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
    let number = entry.file_name()?.to_str()?.parse().ok()?;
    // One that is not open is left for `Target::File`, which cannot be created there.
    entry.symlink_metadata().ok()?;
    match is_own {
        true => Some(Stream::Descriptor(number)),
        false => folder.starts_with("/proc").then(|| Stream::Named(entry.to_owned())),
    }
}
