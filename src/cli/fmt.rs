//! `tdr fmt`.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use encoding_rs::{Encoding, UTF_8};
use rustc_hash::FxHashSet;
use similar::TextDiff;

use super::cores::{CORES, threads};
use super::input::{STDIN_NAME, standard_input};
use super::output::{Staged, cannot_write, print};
use super::report::{Failure, Outcome, Reporter};
use super::target::Target;
use crate::project::own_sources;
use crate::{Diagnostic, Error, Loader, format_bytes};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, and folders with .td files; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing: print a diff, and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let (mut files, mut seen, mut failed) = (Vec::new(), FxHashSet::default(), false);
    for path in &args.paths {
        let (found, unread) = match path.is_dir() {
            true => own_sources(&Loader::new(), path),
            false => (vec![path.clone()], Vec::new()),
        };
        reporter.report(&unread);
        failed |= !unread.is_empty();
        if found.is_empty() && unread.is_empty() {
            let error = Diagnostic::error(format!("`{}` has no .td file", path.display()));
            let hint = "those that are ignored, or in another repository, count only if named";
            reporter.report([&error.with_hint(hint)]);
            failed = true;
        }
        files.extend(found.into_iter().map(|path| (Target::of(&path), path)));
    }
    files.retain(|(target, _)| seen.insert(target.path()));

    let work = |(target, path): &(Target, PathBuf)| format_file(path, target, args.check);
    for result in threads(*CORES - 1).map(files.len(), &files, work) {
        failed |= result.as_ref().map_or(true, |diff| args.check && !diff.is_empty());
        match result.map(print) {
            Ok(Ok(()) | Err(Failure::ClosedPipe)) => {}
            Ok(unwritten) => return unwritten,
            Err(error) => reporter.report(error.diagnostics()),
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Gives what is to be printed.
fn format_file(path: &Path, target: &Target, only_checks: bool) -> Result<Vec<u8>, Error> {
    let is_piped = path == Path::new("-");
    let unread = |error| Diagnostic::error(format!("cannot read `{}`: {error}", path.display()));
    let (path, old) = match is_piped {
        true => (Path::new(STDIN_NAME), standard_input()?),
        false => (path, fs::read(path).map_err(unread)?),
    };
    let new = format_bytes(path, &old)?;
    match () {
        _ if is_piped && !only_checks => Ok(new),
        _ if new == old => Ok(Vec::new()),
        _ if only_checks => Ok(diff(path, &old, &new)),
        _ => match replace(target, &new) {
            Ok(()) => Ok(Vec::new()),
            Err(error) => Err(cannot_write(path, &error).into()),
        },
    }
}

fn replace(target: &Target, content: &[u8]) -> std::io::Result<()> {
    let refusal = match target {
        Target::Stream(_) => "it is not a regular file; to format a stream, use `-`",
        // Renaming would replace it all the same.
        Target::File(path) if fs::metadata(path)?.permissions().readonly() => "it is read-only",
        Target::File(_) => {
            return Staged::new(target, false, |out| out.write_all(content))?.commit();
        }
    };
    Err(std::io::Error::other(refusal))
}

/// In the form that `patch -p0` takes. The lines keep their bytes, but UTF-16 is shown as UTF-8.
fn diff(path: &Path, old: &[u8], new: &[u8]) -> Vec<u8> {
    // The library compares text, so each byte passes through it as one character.
    let [old, new] =
        [old, new].map(|bytes| match Encoding::for_bom(bytes).filter(|it| it.0 != UTF_8) {
            Some((encoding, _)) => {
                decode_latin1(encoding.decode_without_bom_handling(bytes).0.as_bytes()).into_owned()
            }
            None => decode_latin1(bytes).into_owned(),
        });
    let name = decode_latin1(path.as_os_str().as_encoded_bytes()).into_owned();
    // A tab ends a name that has spaces.
    let name = if name.contains(' ') { name + "\t" } else { name };
    let diff = TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string();
    encode_latin1_lossy(&diff).into_owned()
}
