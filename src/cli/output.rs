//! Writing results so that nothing is lost: a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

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
    pub fn write<'a>(
        &self,
        dependencies: impl Iterator<Item = &'a Path>,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            return to_stdout(content);
        };
        // The depfile goes first: if it fails, the output is still the old one.
        if let Some(depfile) = &self.depfile {
            let rule = make_rule(path, dependencies)?;
            to_file(depfile, false, |out| out.write_all(&rule))?;
        }
        to_file(path, self.write_if_changed, content).map(drop)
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
        if only_if_changed && have_same_content(new.path(), &path)? {
            return Ok(false);
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(&path)?;
    Ok(true)
}

fn have_same_content(first: &Path, second: &Path) -> io::Result<bool> {
    let (mut first, mut second) =
        (BufReader::new(File::open(first)?), BufReader::new(File::open(second)?));
    loop {
        let (a, b) = (first.fill_buf()?, second.fill_buf()?);
        let length = a.len().min(b.len());
        if length == 0 || a[..length] != b[..length] {
            return Ok(a == b);
        }
        first.consume(length);
        second.consume(length);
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
