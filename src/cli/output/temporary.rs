//! Temporary files that go away even when a signal ends the process.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::threads::lock;

/// The temporary files that exist. They are made, renamed and removed only under this lock.
static EXISTING: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());

/// How many threads are in [`holding_signals`].
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

/// A file that is removed unless it is renamed.
pub(super) struct Temporary {
    path: PathBuf,
    entry: CString,
}

impl Temporary {
    /// The file has the permissions of any new file, unless it `is_private`.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn new_in(folder: &Path, is_private: bool) -> io::Result<(Self, File)> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if is_private {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let create = |path: &Path| options.open(path);
        with_existing(|existing| {
            #[cfg(unix)]
            signals::catch();
            let made = tempfile::Builder::new().prefix(".tdr").make_in(folder, create)?;
            let entry = CString::new(made.path().as_os_str().as_encoded_bytes())?;
            let (file, path) = made.keep()?;
            existing.insert(entry.clone());
            Ok((Temporary { path, entry }, file))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn rename(&self, to: &Path) -> io::Result<()> {
        with_existing(|existing| {
            fs::rename(&self.path, to)?;
            existing.remove(&self.entry);
            Ok(())
        })
    }

    /// Leaves the file to `work`, which removes or keeps it. Signals wait until that ends.
    pub fn hand_over<T>(self, work: impl FnOnce(&Path) -> T) -> T {
        with_existing(|existing| {
            existing.remove(&self.entry);
            work(&self.path)
        })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        with_existing(|existing| {
            if existing.remove(&self.entry) {
                let _ = fs::remove_file(&self.path);
            }
        });
    }
}

/// Lets `work` clean up after itself before a signal ends the process. It should heed
/// [`is_signalled`], and must make no [`Temporary`].
pub(crate) fn putting_off_signals<T>(work: impl FnOnce() -> T) -> T {
    with_existing(|_| {
        #[cfg(unix)]
        signals::catch();
        work()
    })
}

/// Like [`putting_off_signals`], for work on [`Temporary`] files that exist.
pub(super) fn holding_signals<T>(work: impl FnOnce() -> T) -> T {
    HOLDERS.fetch_add(1, Ordering::SeqCst);
    let result = work();
    with_existing(|_| HOLDERS.fetch_sub(1, Ordering::SeqCst));
    result
}

pub(crate) fn is_signalled() -> bool {
    #[cfg(unix)]
    return signals::CAUGHT.load(Ordering::SeqCst) != 0;
    #[cfg(not(unix))]
    false
}

fn with_existing<T>(change: impl FnOnce(&mut BTreeSet<CString>) -> T) -> T {
    let result = change(&mut lock(&EXISTING));
    #[cfg(unix)]
    signals::end_if_caught();
    result
}

#[cfg(unix)]
mod signals {
    use std::sync::Once;
    use std::sync::atomic::{AtomicI32, Ordering, fence};

    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int};
    use libc::{SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

    const FATAL: &[c_int] =
        &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];

    pub static CAUGHT: AtomicI32 = AtomicI32::new(0);

    /// Takes over the signals that would end the process. One that is ignored, as under `nohup`,
    /// stays so.
    pub fn catch() {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            for &signal in FATAL {
                // SAFETY: zeros are a valid `sigaction`, and the handler neither waits nor allocates.
                unsafe {
                    let mut action: libc::sigaction = std::mem::zeroed();
                    libc::sigaction(signal, std::ptr::null(), &mut action);
                    if action.sa_sigaction == libc::SIG_DFL {
                        action.sa_sigaction = handle as extern "C" fn(c_int) as usize;
                        action.sa_flags = libc::SA_RESTART | libc::SA_NODEFER;
                        libc::sigaction(signal, &action, std::ptr::null_mut());
                    }
                }
            }
        });
    }

    extern "C" fn handle(signal: c_int) {
        CAUGHT.store(signal, Ordering::SeqCst);
        end_if_caught();
    }

    /// Removes the files and dies of the signal. If a thread holds the lock, that is left to it.
    pub fn end_if_caught() {
        // Either the handler finds the lock free, or the thread that frees it finds the signal.
        fence(Ordering::SeqCst);
        let signal @ 1.. = CAUGHT.load(Ordering::SeqCst) else { return };
        let 0 = super::HOLDERS.load(Ordering::SeqCst) else { return };
        let Ok(existing) = super::EXISTING.try_lock() else { return };
        // SAFETY: the paths are C strings, and a signal handler may make all these calls.
        unsafe {
            for path in existing.iter() {
                libc::unlink(path.as_ptr());
            }
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
            // The first process of a container survives that.
            libc::_exit(128 + signal);
        }
    }
}
