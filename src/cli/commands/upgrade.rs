//! `tdr upgrade`.

use std::path::PathBuf;

use crate::cli::fixing::FixArgs;
use crate::cli::input::InputArgs;
use crate::cli::output;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::diagnostic::Diagnostic;
use crate::upgrade::{Mlir, Upgrade};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder
    project: PathBuf,
    /// The MLIR that it builds with: an include folder, an installation, a checkout of
    /// llvm-project, or a release that `tdr fetch` has got
    #[arg(long, value_name = "OLD")]
    from: PathBuf,
    /// The MLIR to move to, likewise
    #[arg(long, value_name = "NEW")]
    to: PathBuf,
    /// Print the report as JSON, with every place
    #[arg(long, conflicts_with = "diff")]
    json: bool,
    /// Leave out this file or folder, which is relative to the project's
    #[arg(long, value_name = "PATH")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    fix: FixArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let loader = args.input.loader().uncapped();
    let find = |name| Mlir::find(&loader, name).map_err(Failure::Usage);
    // Paths in the report then start with no `./`.
    let folder = args.project.strip_prefix(".").unwrap_or(&args.project);
    if !loader.is_folder(folder) {
        let error = Diagnostic::error(format!("there is no folder `{}`", args.project.display()));
        return Err(Failure::Usage(error));
    }
    let upgrade = Upgrade::new(&loader, folder, find(&args.from)?, find(&args.to)?);
    let upgrade = args.exclude.iter().fold(upgrade, Upgrade::exclude);
    let run = upgrade.start()?.making_strict(args.fix.takes_unsafe());
    let (reading, summary) = args.fix.run(&loader, &run.own, reporter, |it| run.read(it))?;
    // A patch takes the place of the report, which then serves only to tell the status.
    if args.fix.prints_patch() && reading.as_ref().iter().any(Diagnostic::is_error) {
        summary.iter().for_each(|line| reporter.status(line));
        return Err(Failure::Reported);
    }
    let report = run.report(reading)?;
    let printed = match args.json {
        _ if args.fix.prints_patch() => Ok(()),
        true => output::print(report.to_json()),
        false => output::print(report.describe()),
    };
    summary.iter().for_each(|line| reporter.status(line));
    match printed {
        // A reader that stops early must not hide a break.
        Ok(()) | Err(Failure::ClosedPipe) if report.is_breaking() => Err(Failure::Reported),
        printed => printed,
    }
}
