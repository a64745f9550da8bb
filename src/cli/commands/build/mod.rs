//! `tdr build`: the jobs of a manifest, in parallel.

mod manifest;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use indicatif::ProgressBar;
use rustc_hash::FxHashSet;

use crate::cli::input::InputArgs;
use crate::cli::output::claims::Claims;
use crate::cli::output::target::Target;
use crate::cli::output::{self, Staged};
use crate::cli::process::cores;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::Generator;
use crate::loader::{CommonWork, Loader};
use crate::ods::Context;
use crate::order::Order;
use crate::project::manifest::Placed;
use crate::records::Records;
use crate::threads::{self, fitting};
use manifest::Job;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The manifest that lists the jobs
    #[arg(default_value = "tdr.toml")]
    manifest: PathBuf,
    /// Write nothing, and fail if an output is missing or out of date
    #[arg(long)]
    check: bool,
    /// How many threads may work at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let mut jobs = manifest::read(&args.manifest)?;
    let listed: Vec<_> =
        Loader::listed_folders().into_iter().flat_map(std::path::absolute).collect();
    jobs.iter_mut().for_each(|job| job.reading.include_dirs.extend_from_slice(&listed));
    // Includes are sought in the working directory, which must not sway the outputs.
    if let Some(folder) = args.manifest.parent().filter(|folder| *folder != Path::new("")) {
        std::env::set_current_dir(folder).map_err(|error| {
            Diagnostic::error(format!("cannot enter `{}`: {error}", folder.display()))
        })?;
    }

    let inputs = plan(&jobs, args.check);
    let count = args.jobs.map_or_else(threads::cores, |count| fitting(count.get()));
    // This thread only waits, so all are spare.
    let threads = cores::threads(Some(count));
    // With two threads for each input, each does better to parse beside its evaluation.
    let common = CommonWork::new(2 * inputs.len() > count);
    // indicatif draws nothing unless stderr is a terminal.
    let bar = ProgressBar::new(jobs.len() as u64);
    // A thread runs the jobs that its input makes ready before it takes on another.
    let work = |((file, reading), waiting): ((&Path, InputArgs), _)| {
        let loader = reading.strict_loader().search_nearby(true).search_fetched();
        let loader = loader.with_threads(threads.clone());
        let loaded = Arc::new(loader.load_among(file, &common));
        let ready = hand_over(&loaded, waiting);
        let shared = contexts_for(&ready, &loaded);
        threads.map(ready.len(), ready, |task| {
            let report = task.run(&shared);
            bar.inc(1);
            report
        })
    };
    let reports = CommonWork::spread(&threads, inputs.into_iter(), work);
    bar.finish_and_clear();
    let reports = reports?.into_iter().flatten().collect();
    // Only now are all includes known, so no job has touched its output yet.
    let mut claims = Claims::default();
    claims.sources(common.texts.paths().iter().map(PathBuf::as_path));
    summarize(&conclude(reports, &claims, reporter), args.check, reporter)
}

/// A job that waits for its inputs. Each of them holds a reference, and the last one starts it.
struct Task<'a> {
    index: usize,
    job: &'a Job,
    only_check: bool,
    inputs: Vec<OnceLock<Arc<Result<Records, Error>>>>,
}

/// Tasks, each with the position among its inputs that an evaluation will fill.
type Waiting<'a> = Vec<(Arc<Task<'a>>, usize)>;

struct Report<'a> {
    index: usize,
    job: &'a Job,
    /// What the state will be once `staged` is committed.
    state: State,
    staged: Staged<'a>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Written,
    Unchanged,
    Stale,
    Failed,
}

/// The distinct evaluations, in the order of their first use.
fn plan<'a>(jobs: &'a [Job], only_check: bool) -> IndexMap<(&'a Path, InputArgs), Waiting<'a>> {
    let mut evaluations = IndexMap::<_, Waiting>::new();
    for (index, job) in jobs.iter().enumerate() {
        let inputs = vec![OnceLock::new(); job.inputs.len()];
        let task = Arc::new(Task { index, job, only_check, inputs });
        for (position, input) in job.inputs.iter().enumerate() {
            // Silencing a warning changes no record.
            let reading =
                InputArgs { no_warn_on_unused_template_args: false, ..job.reading.clone() };
            let waiting = evaluations.entry((input.path.as_path(), reading)).or_default();
            waiting.push((task.clone(), position));
        }
    }
    evaluations
}

/// Gives the tasks that now have all their inputs. Only tasks keep the records, so they are freed
/// when the last of those ends.
fn hand_over<'a>(loaded: &Arc<Result<Records, Error>>, waiting: Waiting<'a>) -> Vec<Task<'a>> {
    let fill = |(task, position): (Arc<Task<'a>>, usize)| {
        task.inputs[position].get_or_init(|| loaded.clone());
        Arc::into_inner(task)
    };
    waiting.into_iter().filter_map(fill).collect()
}

/// The contexts that the jobs of one input share: one for each MLIR release that they name.
fn contexts_for<'r>(tasks: &[Task], loaded: &'r Result<Records, Error>) -> Vec<Context<'r>> {
    let versions =
        FxHashSet::from_iter(tasks.iter().map(|it| Generator::ods_version(&it.job.settings)));
    versions
        .into_iter()
        .filter_map(|version| Some(Context::new(loaded.as_ref().ok()?, version)))
        .collect()
}

impl<'a> Task<'a> {
    fn run(&self, shared: &[Context]) -> Report<'a> {
        let (index, job, mut inputs) = (self.index, self.job, Vec::new());
        let mut diagnostics = job.warnings.clone();
        for (loaded, input) in self.inputs.iter().filter_map(OnceLock::get).zip(&job.inputs) {
            diagnostics.extend(job.reading.wanted(loaded).iter().map(|one| placed(one, input)));
            inputs.extend(loaded.as_ref());
        }
        let mut own = Vec::new();
        let produced =
            (inputs.len() == job.inputs.len()).then(|| self.produce(&inputs, shared, &mut own));
        if let Some(Err(error)) = &produced {
            own.extend_from_slice(error.diagnostics());
        }
        let (state, staged) =
            produced.and_then(Result::ok).unwrap_or((State::Failed, Staged::Unchanged));
        diagnostics.extend(own.iter().map(|one| placed(one, &job.output)));
        Report { index, job, state, staged, diagnostics }
    }

    fn produce(
        &self,
        inputs: &[&Records],
        shared: &[Context],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(State, Staged<'a>), Error> {
        let warn = |warnings: &[Diagnostic]| diagnostics.extend_from_slice(warnings);
        let Job { generator, settings, .. } = self.job;
        let content = match shared.iter().find(|it| it.version == Generator::ods_version(settings))
        {
            Some(context) if inputs.len() == 1 => generator.run_in(&[context], settings, warn)?,
            _ => generator.run(inputs, settings, warn)?,
        };
        let (path, target) = (&self.job.output.path, &self.job.target);
        let fault = |what: &str| Diagnostic::error(format!("`{}` {what}", path.display()));
        if !self.only_check {
            // The two differ behind a link.
            for folder in [path.parent(), target.path().parent()].into_iter().flatten() {
                let made = std::fs::create_dir_all(folder);
                made.map_err(|error| fault(&format!("cannot get its folder: {error}")))?;
            }
            let staged = Staged::new(target, true, content);
            let staged = staged.map_err(|error| output::cannot_write(path, &error))?;
            let is_same = matches!(staged, Staged::Unchanged);
            return Ok((if is_same { State::Unchanged } else { State::Written }, staged));
        }
        // A stream keeps nothing that could be stale, and reading one could wait for ever.
        if matches!(target, Target::Stream(_)) && path.exists() && !path.is_dir() {
            return Ok((State::Unchanged, Staged::Unchanged));
        }
        diagnostics.push(match output::holds(path, content) {
            Ok(true) => return Ok((State::Unchanged, Staged::Unchanged)),
            Ok(false) => fault("is out of date"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => fault("is missing"),
            Err(error) => {
                let what = format!("`{}` cannot be read", path.display());
                return Err(output::failure(&error, &what).into());
            }
        });
        Ok((State::Stale, Staged::Unchanged))
    }
}

/// A diagnostic with no place of its own points at the manifest, which tells the job.
fn placed(diagnostic: &Diagnostic, entry: &Placed) -> Diagnostic {
    diagnostic.clone().at(diagnostic.location().unwrap_or(&entry.location).clone())
}

/// Job by job, commits the output and prints the diagnostics that no earlier job has said.
fn conclude(mut reports: Vec<Report>, claims: &Claims, reporter: &Reporter) -> Vec<State> {
    reports.order_by_key(|report| report.index);
    let mut said = FxHashSet::default();
    let states =
        reports.into_iter().map(|Report { job, mut state, staged, mut diagnostics, .. }| {
            let commit = |()| {
                let committed = staged.commit();
                committed.map_err(|error| output::cannot_write(&job.output.path, &error))
            };
            if let Err(error) = claims.check(&job.output.path, &job.target).and_then(commit) {
                diagnostics.push(placed(&error, &job.output));
                state = State::Failed;
            }
            diagnostics.retain(|diagnostic| !said.contains(&diagnostic.to_string()));
            said.extend(diagnostics.iter().map(Diagnostic::to_string));
            reporter.report(&diagnostics);
            state
        });
    states.collect()
}

fn summarize(states: &[State], only_check: bool, reporter: &Reporter) -> Outcome {
    let count = |wanted| states.iter().filter(|&&state| state == wanted).count();
    let (unchanged, stale, failed) =
        (count(State::Unchanged), count(State::Stale), count(State::Failed));
    reporter.status(&if only_check {
        format!("{unchanged} up to date, {stale} stale, {failed} failed")
    } else {
        format!("{} written, {unchanged} unchanged, {failed} failed", count(State::Written))
    });
    if stale + failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}
