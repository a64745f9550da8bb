//! Writing results so that nothing is lost: a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::input::STDIN_NAME;
use super::report::{Failure, Outcome};
use crate::Diagnostic;

#[derive(clap::Args, Default)]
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
    /// `sources` are the files that were read. A depfile lists those from `first_listed` on.
    pub fn write(
        &self,
        sources: &[&Path],
        first_listed: usize,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            return to_stdout(content);
        };
        self.depfile
            .iter()
            .map(PathBuf::as_path)
            .chain([path])
            .try_for_each(|path| spare_sources(path, sources))?;
        // The depfile goes first: if it fails, the output is still the old one.
        if let Some(depfile) = &self.depfile {
            let listed = sources.iter().copied().skip(first_listed);
            let rule = make_rule(path, listed.filter(|&source| source != Path::new(STDIN_NAME)))?;
            to_file(depfile, false, |out| out.write_all(&rule))?;
        }
        to_file(path, self.write_if_changed, content).map(drop)
    }
}

/// Refuses an output that would replace a file that it is made from.
pub(super) fn spare_sources(output: &Path, sources: &[&Path]) -> Result<(), Diagnostic> {
    let size = |path: &Path| fs::metadata(path).ok().filter(|it| it.is_file()).map(|it| it.len());
    let Some(output_size) = size(output) else { return Ok(()) };
    // Resolving a path takes a system call for each of its parts.
    let mut alike = sources.iter().filter(|source| size(source) == Some(output_size));
    match alike.find(|source| fs::canonicalize(source).ok() == fs::canonicalize(output).ok()) {
        Some(source) => Err(Diagnostic::error(format!(
            "the output `{}` would replace the source file `{}`",
            output.display(),
            source.display()
        ))),
        None => Ok(()),
    }
}

pub(super) fn print(text: impl AsRef<[u8]>) -> Outcome {
    to_stdout(|out| out.write_all(text.as_ref()))
}

pub(super) fn to_stdout(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = io::stdout().lock();
    content(&mut out)
        .and_then(|()| out.flush())
        .map_err(|error| cannot_write("standard output", &error))
}

/// Gives whether the file was written.
pub(super) fn to_file(
    path: &Path,
    only_if_changed: bool,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome<bool> {
    replace(path, only_if_changed, content)
        .map_err(|error| cannot_write(&format!("`{}`", path.display()), &error))
}

fn cannot_write(target: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Diagnostic::error(format!("cannot write {target}: {error}")).into(),
    }
}

fn replace(
    path: &Path,
    only_if_changed: bool,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<bool> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe cannot be replaced.
        return content(&mut File::create(path)?).map(|()| true);
    }
    // A symbolic link stays, and the file behind it is replaced.
    let path =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    // Opening it here gives the permissions of any new file, not the private ones of a temporary.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut new =
        tempfile::Builder::new().prefix(".tdr").make_in(path.parent().unwrap_or(&path), create)?;
    content(new.as_file_mut())?;
    if let Some(old) = existing {
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(new.path())?, out).map(drop);
        if only_if_changed && holds(&path, copy)? {
            return Ok(false);
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(&path)?;
    Ok(true)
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

/// `target: dependencies`, escaped as Make and Ninja read it.
fn make_rule<'a>(
    target: &Path,
    dependencies: impl Iterator<Item = &'a Path>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut dependencies: Vec<_> = dependencies.map(Path::as_os_str).collect();
    dependencies.sort_unstable();
    dependencies.dedup();
    let mut rule = escaped(target)?;
    rule.push(b':');
    for dependency in dependencies {
        rule.push(b' ');
        rule.append(&mut escaped(dependency.as_ref())?);
    }
    rule.push(b'\n');
    Ok(rule)
}

fn escaped(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let (bytes, mut out) = (path.as_os_str().as_encoded_bytes(), Vec::new());
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' | b'\r' | b'\t' => {
                return Err(Diagnostic::error(format!("a depfile cannot hold the path {path:?}")));
            }
            b' ' => {
                let backslashes =
                    bytes[..at].iter().rev().take_while(|&&before| before == b'\\').count();
                out.extend(std::iter::repeat_n(b'\\', backslashes + 1));
            }
            b':' if cfg!(windows) => {}
            b'#' | b':' => out.push(b'\\'),
            b'$' => out.push(b'$'),
            _ => {}
        }
        out.push(byte);
    }
    Ok(out)
}
