//! A sparse and shallow checkout, by the user's own git.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::credentials::Credentials;
use crate::cli::output::temporary;
use crate::diagnostic::Diagnostic;

/// These are about the user's own repository. A hook that runs tdr has several of them set.
const OF_OTHER_REPOSITORY: &[&str] = &[
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_ATTR_SOURCE",
    "GIT_COMMON_DIR",
    "GIT_GRAFT_FILE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_NO_LAZY_FETCH",
    "GIT_OBJECT_DIRECTORY",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
];

/// Only the wanted files of one commit come, and nothing runs beside git or after it.
const SETTINGS: &[&str] = &[
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.longPaths=true",
    "core.sparseCheckout=true",
    "core.sparseCheckoutCone=false",
    #[cfg(unix)]
    "core.symlinks=true",
    "fetch.pruneTags=false",
    "gc.auto=0",
    "maintenance.auto=false",
    // The older protocol serves only the tips of branches and tags.
    "protocol.version=2",
    "submodule.recurse=false",
];

/// The files come as they were committed. This overrides the user's attributes and the commit's.
const ATTRIBUTES: &str = "* -text -filter -ident -working-tree-encoding";

/// The user's settings for a remote named `origin` are not meant for this one.
const REMOTE: &str = "tdr";
const FETCHED: &str = "refs/fetched";

pub(super) struct Ref {
    /// In full, such as `refs/heads/main`.
    pub name: String,
    pub hash: String,
}

/// A ref or a commit of the repository.
pub(super) struct Source {
    pub name: String,
    /// Git fetches only into a repository with the same kind of hash.
    pub is_sha256: bool,
}

pub(super) struct Checkout<'a> {
    repository: PathBuf,
    files: &'a Path,
    /// It is given to each command, so that no password is stored in the repository.
    url: String,
    credentials: Credentials,
}

impl<'a> Checkout<'a> {
    /// Both paths are absolute.
    pub fn new(repository: PathBuf, files: &'a Path, url: &str) -> Self {
        let credentials = Credentials::of(url);
        // Git works in another folder.
        let local = std::path::absolute(url).ok().filter(|path| path.exists());
        let url = local.as_deref().and_then(Path::to_str).unwrap_or(url).to_owned();
        Checkout { repository, files, url, credentials }
    }

    pub fn branches_and_tags(&self) -> Result<Vec<Ref>, Diagnostic> {
        self.refs(&["ls-remote", "--heads", "--tags", "--refs", REMOTE])
    }

    /// This is slow on a large host, which sends the refs of all pull requests.
    pub fn refs_ending_in(&self, name: &str) -> Result<Vec<Ref>, Diagnostic> {
        self.refs(&["ls-remote", REMOTE, name])
    }

    fn refs(&self, args: &[&str]) -> Result<Vec<Ref>, Diagnostic> {
        let lines = self.run(&mut self.git(args))?;
        let pairs = lines.lines().filter_map(|line| line.split_once('\t'));
        Ok(pairs.map(|(hash, name)| Ref { name: name.into(), hash: hash.into() }).collect())
    }

    /// Writes the files that match, and gives the hash of the commit.
    pub fn fetch(&self, source: &Source, pattern: &str) -> Result<String, Diagnostic> {
        // Unlike `--object-format`, the variable does no harm to a git that knows only SHA-1.
        let hash = if source.is_sha256 { "sha256" } else { "sha1" };
        self.run(self.git(&["init", "--quiet", "--template="]).env("GIT_DEFAULT_HASH", hash))?;
        let info = self.repository.join("info");
        for (name, line) in [("sparse-checkout", pattern), ("attributes", ATTRIBUTES)] {
            fs::create_dir_all(&info)
                .and_then(|()| fs::write(info.join(name), format!("{line}\n")))
                .map_err(|error| self.failure(&error.to_string()))?;
        }

        let Source { name, .. } = source;
        let only = ["--depth=1", "--filter=blob:none", "--no-tags", "--recurse-submodules=no"];
        let mut fetch = self.git(&["fetch", "--quiet"]);
        fetch.args(only).args([REMOTE, &format!("{name}:{FETCHED}")]);
        let is_short_hash = name.len() < if source.is_sha256 { 64 } else { 40 }
            && name.bytes().all(|it| it.is_ascii_hexdigit());
        let hint = is_short_hash.then(|| "a commit needs its whole hash".to_owned());
        self.run(&mut fetch).map_err(|error| error.with_hints(hint))?;
        self.run(&mut self.git(&["checkout", "--quiet", "--detach", FETCHED]))?;
        Ok(self.run(&mut self.git(&["rev-parse", "HEAD"]))?.trim().to_owned())
    }

    fn git(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        command.args(["-c", &format!("remote.{REMOTE}.url={}", self.url)]).args(args);
        command.env("GIT_DIR", &self.repository).env("GIT_WORK_TREE", self.files);
        OF_OTHER_REPOSITORY.iter().fold(&mut command, Command::env_remove);
        command
    }

    /// Gives what the command prints.
    fn run(&self, command: &mut Command) -> Result<String, Diagnostic> {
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
        let complaint = self.credentials.hide_in(complaint);
        let lines = complaint.lines().filter(|line| !line.trim().is_empty());
        Diagnostic::error(format!("cannot fetch from `{}`", self.credentials.shown_url))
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
