//! A sparse and shallow checkout, by the user's own git.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::Diagnostic;
use crate::cli::temporary;

/// A hook that runs tdr has these set for the user's own repository.
const OF_OTHER_REPOSITORY: [&str; 6] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_SHALLOW_FILE",
];

/// The files come as they were committed, and nothing runs beside git or after it.
const SETTINGS: [&str; 8] = [
    "core.autocrlf=false",
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.longPaths=true",
    "core.sparseCheckout=true",
    "core.sparseCheckoutCone=false",
    "gc.auto=0",
    "maintenance.auto=false",
];

pub(super) struct Checkout<'a> {
    repository: PathBuf,
    files: &'a Path,
    url: &'a str,
}

impl<'a> Checkout<'a> {
    /// Both paths are absolute.
    pub fn new(repository: PathBuf, files: &'a Path, url: &'a str) -> Result<Self, Diagnostic> {
        let checkout = Checkout { repository, files, url };
        checkout.git(&["init", "--quiet", "--template="])?;
        // Git works in another folder.
        let local = std::path::absolute(url).ok().filter(|path| path.exists());
        let url = local.as_deref().and_then(Path::to_str).unwrap_or(url);
        checkout.git(&["remote", "add", "--", "origin", url])?;
        Ok(checkout)
    }

    pub fn tags(&self) -> Result<Vec<String>, Diagnostic> {
        let lines = self.git(&["ls-remote", "--tags", "--refs", "origin"])?;
        let tags = lines.lines().filter_map(|line| line.split_once("refs/tags/"));
        Ok(tags.map(|(_, tag)| tag.to_owned()).collect())
    }

    /// Writes the files that match, and gives the hash of the commit.
    pub fn fetch(&self, revision: &str, pattern: &str) -> Result<String, Diagnostic> {
        let only = ["--depth=1", "--filter=blob:none", "--no-tags", "--recurse-submodules=no"];
        let fetch = [&["fetch", "--quiet"], &only[..], &["origin", revision]].concat();
        let is_short_hash =
            revision.len() < 40 && revision.bytes().all(|it| it.is_ascii_hexdigit());
        let hint = is_short_hash.then(|| "a commit needs its whole hash".to_owned());
        self.git(&fetch).map_err(|error| error.with_hints(hint))?;

        let info = self.repository.join("info");
        fs::create_dir_all(&info)
            .and_then(|()| fs::write(info.join("sparse-checkout"), format!("{pattern}\n")))
            .map_err(|error| self.failure(&error.to_string()))?;
        self.git(&["checkout", "--quiet", "--detach", "FETCH_HEAD"])?;
        Ok(self.git(&["rev-parse", "HEAD"])?.trim().to_owned())
    }

    /// Gives what it prints.
    fn git(&self, args: &[&str]) -> Result<String, Diagnostic> {
        let mut command = Command::new("git");
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(args);
        command.env("GIT_DIR", &self.repository).env("GIT_WORK_TREE", self.files);
        OF_OTHER_REPOSITORY.iter().fold(&mut command, Command::env_remove);
        match run(command.current_dir(self.files)) {
            Ok(Ok(printed)) => Ok(printed),
            Ok(Err(complaint)) => Err(self.failure(&complaint)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let hint = "install it, or pass `mlir/include` of any LLVM checkout with `-I`";
                Err(Diagnostic::error("`tdr fetch` needs git, which is not in `PATH`")
                    .with_hint(hint))
            }
            Err(error) => Err(self.failure(&format!("cannot run git: {error}"))),
        }
    }

    fn failure(&self, complaint: &str) -> Diagnostic {
        let lines = complaint.lines().filter(|line| !line.trim().is_empty());
        Diagnostic::error(format!("cannot fetch from `{}`", self.url))
            .with_hints(lines.map(|line| format!("git: {line}")))
    }
}

/// The output of a command that succeeds, or the errors of one that fails. It is stopped if a
/// signal is to end this process.
fn run(command: &mut Command) -> io::Result<Result<String, String>> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (printed, complaint) = (gather(child.stdout.take())?, gather(child.stderr.take())?);
    let status = loop {
        if temporary::is_signalled() {
            child.kill()?;
            child.wait()?;
            return Err(io::ErrorKind::Interrupted.into());
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(5)),
        }
    };
    let text = |reader: thread::JoinHandle<String>| reader.join().unwrap_or_default();
    Ok(if status.success() { Ok(text(printed)) } else { Err(text(complaint)) })
}

fn gather(pipe: Option<impl Read + Send + 'static>) -> io::Result<thread::JoinHandle<String>> {
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    })
}
