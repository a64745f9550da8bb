//! `tdr build`: the jobs of a manifest, in parallel.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, mpsc};

use indexmap::IndexMap;
use indicatif::ProgressBar;
use rayon_core::{Scope, ThreadPoolBuilder};
use rustc_hash::FxHashSet;

use super::generate::generate;
use super::input::{InputArgs, listed_folders};
use super::manifest::{self, Action, Job};
use super::output;
use super::report::{Failure, Outcome, Reporter};
use crate::emit::dump;
use crate::loader::CommonWork;
use crate::{Diagnostic, Error, Records};

/// That of a main thread, where `tdr gen` runs generators.
const STACK_SIZE: usize = 8 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The manifest that lists the jobs
    #[arg(default_value = "tdr.toml")]
    manifest: PathBuf,
    /// Write nothing, and fail if an output is missing or out of date
    #[arg(long)]
    check: bool,
    /// How many jobs to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let mut jobs = manifest::read(&args.manifest)?;
    let listed: Vec<_> = listed_folders().into_iter().flat_map(std::path::absolute).collect();
    jobs.iter_mut().for_each(|job| job.reading.include_dirs.extend_from_slice(&listed));
    // Includes are sought in the working directory, which must not sway the outputs.
    if let Some(folder) = args.manifest.parent().filter(|folder| *folder != Path::new("")) {
        std::env::set_current_dir(folder).map_err(|error| {
            Diagnostic::error(format!("cannot enter `{}`: {error}", folder.display()))
        })?;
    }

    let (sender, reports) = mpsc::channel();
    let inputs = plan(&jobs, args.check, sender);
    let threads = args.jobs.map_or_else(crate::threads::cores, usize::from);
    // With fewer inputs than cores, each does better to parse beside its evaluation.
    let common = (inputs.len() > 1 && inputs.len() >= threads).then(CommonWork::default);
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.min(jobs.len() + inputs.len()))
        .stack_size(STACK_SIZE.max(CommonWork::stack_size()))
        .build()
        .map_err(|error| {
            Diagnostic::error(format!("cannot start threads: {error}"))
                .with_hint("ask for fewer with `--jobs`")
        })?;
    let states = pool.in_place_scope(|scope| {
        // The pool runs the jobs that are ready before it takes on another input.
        for ((file, reading), waiting) in inputs {
            let (loader, common) = (reading.strict_loader().search_nearby(true), common.as_ref());
            scope.spawn(move |scope| {
                let loaded = match common {
                    Some(common) => loader.load_among(file, common),
                    None => loader.load(file),
                };
                hand_over(loaded, waiting, scope);
            });
        }
        print_in_order(reports, jobs.len(), reporter)
    });
    summarize(&states, args.check, reporter)
}

/// A job that waits for its inputs. Each of them holds a reference, and the last one starts it.
struct Task<'a> {
    index: usize,
    job: &'a Job,
    only_check: bool,
    inputs: Vec<OnceLock<Arc<Result<Records, Error>>>>,
    reports: mpsc::Sender<(usize, Report)>,
}

/// Tasks, each with the position among its inputs that an evaluation will fill.
type Waiting<'a> = Vec<(Arc<Task<'a>>, usize)>;

struct Report {
    state: State,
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
fn plan(
    jobs: &[Job],
    only_check: bool,
    reports: mpsc::Sender<(usize, Report)>,
) -> IndexMap<(&Path, InputArgs), Waiting<'_>> {
    let mut evaluations = IndexMap::<_, Waiting>::new();
    for (index, job) in jobs.iter().enumerate() {
        let inputs = vec![OnceLock::new(); job.inputs.len()];
        let task = Arc::new(Task { index, job, only_check, inputs, reports: reports.clone() });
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

/// Only tasks keep the records, so they are freed when the last of those ends.
fn hand_over<'a>(loaded: Result<Records, Error>, waiting: Waiting<'a>, scope: &Scope<'a>) {
    let loaded = Arc::new(loaded);
    for (task, position) in waiting.into_iter().rev() {
        task.inputs[position].get_or_init(|| loaded.clone());
        if let Some(task) = Arc::into_inner(task) {
            scope.spawn(move |_| drop(task.reports.send((task.index, task.run()))));
        }
    }
}

impl Task<'_> {
    fn run(&self) -> Report {
        let (job, mut diagnostics, mut inputs) = (self.job, Vec::new(), Vec::new());
        for (loaded, input) in self.inputs.iter().filter_map(OnceLock::get).zip(&job.inputs) {
            diagnostics.extend(job.reading.wanted(loaded).map(|one| placed(one, input)));
            inputs.extend(loaded.as_ref());
        }
        if inputs.len() < job.inputs.len() {
            return Report { state: State::Failed, diagnostics };
        }
        let mut own = Vec::new();
        let state = self.produce(&inputs, &mut own).unwrap_or_else(|failure| {
            if let Failure::Input(error) = failure {
                own.extend_from_slice(error.diagnostics());
            }
            State::Failed
        });
        diagnostics.extend(own.iter().map(|one| placed(one, &job.output)));
        Report { state, diagnostics }
    }

    fn produce(&self, inputs: &[&Records], diagnostics: &mut Vec<Diagnostic>) -> Outcome<State> {
        let mut text = String::new();
        if let Action::Generate(generator) = self.job.action {
            let generated = generate(generator, inputs, &self.job.options)?;
            diagnostics.extend(generated.warnings);
            text = generated.text;
        }
        let content = |out: &mut dyn Write| match self.job.action {
            Action::Generate(_) => out.write_all(text.as_bytes()),
            Action::PrintRecords => dump::write_text(inputs[0], None, out),
            Action::DumpJson => dump::write_json(inputs[0], None, out),
        };
        let path = &self.job.output.path;
        let fault = |what: &str| Diagnostic::error(format!("`{}` {what}", path.display()));
        output::spare_sources(path, &Vec::from_iter(inputs.iter().flat_map(|it| it.files())))?;
        if !self.only_check {
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.map_err(|error| fault(&format!("cannot get its folder: {error}")))?;
            let is_written = output::to_file(path, true, content)?;
            return Ok(if is_written { State::Written } else { State::Unchanged });
        }
        diagnostics.push(match output::holds(path, content) {
            Ok(true) => return Ok(State::Unchanged),
            Ok(false) => fault("is out of date"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => fault("is missing"),
            Err(error) => return Err(fault(&format!("cannot be read: {error}")).into()),
        });
        Ok(State::Stale)
    }
}

/// A diagnostic with no place of its own points at the manifest, which tells the job.
fn placed(diagnostic: &Diagnostic, entry: &manifest::Placed) -> Diagnostic {
    diagnostic.clone().at(diagnostic.location().unwrap_or(&entry.location).clone())
}

/// Prints each job's diagnostics once all earlier jobs have ended, but not what those have said.
fn print_in_order(
    reports: mpsc::Receiver<(usize, Report)>,
    count: usize,
    reporter: &Reporter,
) -> Vec<State> {
    // indicatif draws nothing unless stderr is a terminal.
    let bar = ProgressBar::new(count as u64);
    let (mut early, mut states, mut said) = (BTreeMap::new(), Vec::new(), FxHashSet::default());
    for (index, report) in reports {
        bar.inc(1);
        early.insert(index, report);
        while let Some(Report { state, mut diagnostics }) = early.remove(&states.len()) {
            diagnostics.retain(|diagnostic| !said.contains(&diagnostic.to_string()));
            said.extend(diagnostics.iter().map(Diagnostic::to_string));
            if !diagnostics.is_empty() {
                bar.suspend(|| reporter.report(&diagnostics));
            }
            states.push(state);
        }
    }
    bar.finish_and_clear();
    states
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
