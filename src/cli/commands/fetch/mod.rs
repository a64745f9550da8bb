//! `tdr fetch`: the `.td` files of a commit, kept where every command finds them.

mod complete;
mod credentials;
mod git;
mod release;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::cli::output::{self, temporary};
use crate::cli::report::{Outcome, Reporter};
use crate::diagnostic::Diagnostic;
use crate::order::Order;
use crate::source::Fetched;
use complete::complete;
pub(crate) use credentials::without_credentials;
use git::Checkout;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A release of LLVM such as 22 or 22.1.0, a tag, a branch or a whole commit hash
    #[arg(value_parser = release::name)]
    release: String,
    /// The repository, as git takes it
    #[arg(long, default_value = "https://github.com/llvm/llvm-project.git")]
    url: String,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let store = Fetched::store().ok_or_else(|| {
        Diagnostic::error("there is no home folder to keep the files in").with_hint(OTHER_HOME)
    })?;
    let unwritable = |error| unwritable(&store, &error);
    fs::create_dir_all(&store).map_err(unwritable)?;
    let lock = File::create(store.join("lock")).map_err(unwritable)?;
    if lock.try_lock().is_err() {
        reporter.status("waiting for another `tdr fetch`");
        lock.lock().map_err(unwritable)?;
    }
    let work = store.join("partial");
    let folders = temporary::putting_off_signals(|| {
        // A run that was killed has left its own.
        let _ = fs::remove_dir_all(&work);
        let folders = fetch(args, &store, &work, reporter);
        let _ = fs::remove_dir_all(&work);
        folders
    })?;
    // Earlier folders too, since an older tdr or an interrupted run may have left them incomplete.
    for kept in fs::read_dir(&store).into_iter().flatten().flatten() {
        let warnings = complete(&kept.path());
        if folders.iter().any(|folder| Path::new(folder).starts_with(kept.file_name())) {
            reporter.report(&warnings);
        }
    }
    reporter.status("tdr now finds includes in these folders:");
    let lines = folders.iter().map(|folder| format!("{}\n", store.join(folder).display()));
    output::print(String::from_iter(lines))
}

/// Gives the include folders, relative to the store. Until the last rename, nothing is in use.
fn fetch(
    args: &Args,
    store: &Path,
    work: &Path,
    reporter: &Reporter,
) -> Result<Vec<String>, Diagnostic> {
    let unwritable = |error| unwritable(store, &error);
    let files = work.join("files");
    fs::create_dir_all(&files).map_err(unwritable)?;
    // Git notes a URL's query in its files, and that may hold a token.
    #[cfg(unix)]
    fs::set_permissions(work, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(unwritable)?;
    let checkout = Checkout::new(work.join("git"), &files, &args.url);
    let refs = checkout.branches_and_tags()?;
    let revision = release::resolve(&args.release, &refs)?;
    let source = release::source(&revision, refs, || checkout.refs_ending_in(&revision))?;
    reporter.status(&format!("fetching the .td files of {revision}"));
    let commit = checkout.fetch(&source, "*.td")?;

    let name = Fetched::folder_name(&revision, &commit);
    let folders = include_folders(&files, &name).map_err(unwritable)?;
    if folders.is_empty() {
        return Err(Diagnostic::error(format!("there is no .td file in `{revision}`")));
    }
    let (kept, list) = (store.join(name), work.join(Fetched::IN_USE));
    fs::write(&list, folders.join("\n") + "\n").map_err(unwritable)?;
    // To fetch a commit again mends files that were changed.
    let earlier = work.join("earlier");
    if kept.exists() {
        fs::rename(&kept, &earlier).map_err(unwritable)?;
    }
    fs::rename(files, &kept).inspect_err(|_| _ = fs::rename(earlier, &kept)).map_err(unwritable)?;
    fs::rename(list, store.join(Fetched::IN_USE)).map_err(unwritable)?;
    Ok(folders)
}

/// Each `include` at the top or in a project, or else the top itself, all under `name`.
fn include_folders(files: &Path, name: &str) -> io::Result<Vec<String>> {
    let tops = fs::read_dir(files)?.map(|entry| Ok(entry?.file_name()));
    let mut tops = tops.collect::<io::Result<Vec<_>>>()?;
    tops.order();
    let separator = std::path::MAIN_SEPARATOR;
    let of_projects = tops.iter().map(|top| format!("{}{separator}include", top.display()));
    let found = ["include".to_owned()].into_iter().chain(of_projects);
    let found = found.filter(|folder| files.join(folder).is_dir());
    let found = Vec::from_iter(found.map(|folder| format!("{name}{separator}{folder}")));
    Ok(if found.is_empty() && !tops.is_empty() { vec![name.to_owned()] } else { found })
}

const OTHER_HOME: &str = "`TDR_HOME` chooses the folder";

fn unwritable(store: &Path, error: &io::Error) -> Diagnostic {
    let message = format!("cannot write to `{}`: {error}", store.display());
    Diagnostic::error(message).with_hint(OTHER_HOME)
}
