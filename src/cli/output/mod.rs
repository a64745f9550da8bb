//! Writing results so that nothing is lost: a file is replaced whole or not at all.

pub(super) mod claims;
mod depfile;
pub(super) mod patch;
mod replacement;
pub(super) mod rewrite;
pub(super) mod target;
pub(super) mod temporary;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::report::{Failure, Outcome};
use crate::diagnostic::Diagnostic;
use claims::Claims;
use replacement::Replacement;
use target::{Stream, Target};

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also write a Make-style list of the files that the output depends on
    #[arg(short, long, value_name = "FILE", requires = "output")]
    pub depfile: Option<PathBuf>,
    /// Leave the output file untouched if its content would not change
    #[arg(long)]
    pub write_if_changed: bool,
}

impl OutputArgs {
    /// The output replaces none of the `sources` and `response_files`. A depfile leaves out the
    /// latter, because Ninja deletes the response files that it makes.
    pub fn write(
        &self,
        sources: &[&Path],
        response_files: &[PathBuf],
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        let is_dash = |path: &Path| path == Path::new("-");
        let Some(path) = self.output.as_deref().filter(|path| !is_dash(path)) else {
            if self.depfile.is_some() {
                let error = Diagnostic::error("a depfile needs an output with a name, not `-`");
                return Err(Failure::Usage(error));
            }
            return to_stdout(content);
        };
        let (target, mut claims) = (Target::of(path), Claims::default());
        let depfile = self.depfile.as_deref().map(|path| match is_dash(path) {
            true => (path, Target::Stream(Stream::Stdout)),
            false => (path, Target::of(path)),
        });
        // A new file replaces no source, and each of those takes a system call to examine.
        if !(target.is_new() && depfile.iter().all(|(_, target)| target.is_new())) {
            let response_files = response_files.iter().map(PathBuf::as_path);
            claims.sources(sources.iter().copied().chain(response_files));
        }
        claims.check(path, &target)?;
        let mut rule = None;
        if let Some((depfile, rule_target)) = depfile {
            claims.write(&target, "the output, so it cannot be the depfile", None);
            claims.check(depfile, &rule_target)?;
            rule = Some((depfile, rule_target, depfile::rule(path, sources)?));
        }
        let write_rule = || {
            let Some((depfile, target, text)) = &rule else { return Ok(()) };
            write_file(depfile, target, text)
        };
        let failed = |error| cannot_write(path, &error);
        // Whichever of the two fails, the other is still the old one.
        if let Target::Stream(stream) = &target {
            let mut out = stream.open().map_err(failed)?;
            write_rule()?;
            return Ok(unless_closed(content(&mut out).and_then(|()| out.flush())).map_err(failed)?);
        }
        let staged = Staged::new(&target, self.write_if_changed, content).map_err(failed)?;
        write_rule()?;
        Ok(staged.commit().map_err(failed)?)
    }
}

/// `name` is the target's path as the user wrote it.
pub(super) fn write_file(name: &Path, target: &Target, bytes: &[u8]) -> Result<(), Diagnostic> {
    let staged = Staged::new(target, false, |out| out.write_all(bytes));
    staged.and_then(Staged::commit).map_err(|error| cannot_write(name, &error))
}

pub(super) fn print(text: impl AsRef<[u8]>) -> Outcome {
    to_stdout(|out| out.write_all(text.as_ref()))
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Outcome {
    // Our documents have only string keys, so this cannot fail.
    print(serde_json::to_string_pretty(value).unwrap_or_default() + "\n")
}

pub(super) fn to_stdout(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    to_stream(&Stream::Stdout, content).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => failure(&error, "cannot write standard output").into(),
    })
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    failure(error, &format!("cannot write `{}`", path.display()))
}

/// The diagnostic that the content failed with, or else `what` with the system's reason.
pub(super) fn failure(error: &io::Error, what: &str) -> Diagnostic {
    let own = error.get_ref().and_then(|inner| inner.downcast_ref::<Diagnostic>());
    own.cloned().unwrap_or_else(|| Diagnostic::error(format!("{what}: {error}")))
}

/// A reader that has had enough is no failure, and must not cost the other outputs.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn to_stream(
    stream: &Stream,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = stream.open()?;
    content(&mut out).and_then(|()| out.flush())
}

/// An output that is complete, but has not yet touched its target.
pub(super) enum Staged<'a> {
    Unchanged,
    File(Replacement<'a>),
    Stream(&'a Stream, Vec<u8>),
}

impl<'a> Staged<'a> {
    pub fn new(
        target: &'a Target,
        only_if_changed: bool,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let path = match target {
            Target::File(path) => path,
            Target::Stream(stream) => {
                let mut bytes = Vec::new();
                return content(&mut bytes).map(|()| Staged::Stream(stream, bytes));
            }
        };
        let new = Replacement::new(path, content)?;
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(new.draft())?, out).map(drop);
        if only_if_changed && path.exists() && holds(path, copy)? {
            return Ok(Staged::Unchanged);
        }
        Ok(Staged::File(new.of_output()?))
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Staged::Unchanged => Ok(()),
            Staged::File(new) => new.commit(),
            Staged::Stream(stream, bytes) => {
                unless_closed(to_stream(stream, |out| out.write_all(&bytes)))
            }
        }
    }
}

/// Whether a file has just this content. Neither is held in memory.
pub(super) fn holds(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<bool> {
    let mut comparison = Comparison { file: BufReader::new(File::open(path)?), differs: false };
    content(&mut comparison)?;
    Ok(!comparison.differs && comparison.file.fill_buf()?.is_empty())
}

/// Compares what is written to it with the next bytes of a file.
struct Comparison {
    file: BufReader<File>,
    differs: bool,
}

impl Write for Comparison {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        if self.differs || new.is_empty() {
            return Ok(new.len());
        }
        let old = self.file.fill_buf()?;
        let length = old.len().min(new.len());
        self.differs = length == 0 || old[..length] != new[..length];
        self.file.consume(length);
        Ok(if self.differs { new.len() } else { length })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
