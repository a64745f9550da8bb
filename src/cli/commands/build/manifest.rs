//! Reading the jobs of `tdr.toml`.

use std::cell::RefCell;
use std::error::Error as _;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches};
use toml::Spanned;
use toml::de::{DeString, DeTable};

use crate::cli::commands::generate::OptionArgs;
use crate::cli::input::InputArgs;
use crate::cli::output::claims::Claims;
use crate::cli::output::target::Target;
use crate::diagnostic::{Diagnostic, Error, did_you_mean};
use crate::generate::options::Settings;
use crate::generate::{self, Generator};
use crate::loader::Loader;
use crate::order::Order;
use crate::project::config::{Config, Search};
use crate::project::manifest::{Manifest, Placed, Value, one_or_many};

const JOB_KEYS: [&str; 3] = ["generator", "input", "output"];

/// One `[[job]]`. Its paths are relative to the manifest's folder.
pub(crate) struct Job {
    pub generator: &'static Generator,
    pub inputs: Vec<Placed>,
    pub output: Placed,
    pub target: Target,
    pub reading: InputArgs,
    pub settings: Settings,
    pub warnings: Vec<Diagnostic>,
}

/// The keys of a job that are flags of `tdr gen`. clap checks their values for both.
#[derive(clap::Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    reading: InputArgs,
}

/// Gives the jobs, or every error of the manifest.
pub(crate) fn read(path: &Path) -> Result<Vec<Job>, Error> {
    let config = Config::read(&Loader::new(), path)?;
    let (file, top) = Manifest::parse(&config)?;
    let mut command = Flags::command();
    command.build();
    let parser = RefCell::new(command.clone());
    let mut reader = Reader { file, folder: config.folder(), command, parser };
    let jobs = reader.jobs(&top);

    let mut errors = reader.file.errors;
    errors.extend(clashes(&jobs, path, reader.folder));
    errors.order_by_key(|error| error.location().map(|at| (at.line(), at.column())));
    Error::if_any(errors).map(|()| jobs)
}

struct Reader<'c> {
    file: Manifest<'c>,
    folder: &'c Path,
    command: clap::Command,
    /// A copy of it, which clap needs to change.
    parser: RefCell<clap::Command>,
}

impl Reader<'_> {
    fn jobs(&mut self, top: &DeTable) -> Vec<Job> {
        for (key, error) in self.file.unknown_top_keys(top) {
            let of_job = self.job_keys().any(|known| known == key);
            let hint = of_job.then(|| "this key belongs under a `[[job]]`".to_owned());
            self.file.errors.push(error.with_hints(hint));
        }
        self.file.keep(self.file.indent(top));
        let shared = self.file.search(top);
        let jobs = self.file.jobs(top).into_iter();
        jobs.filter_map(|(value, table)| self.job(value, table, &shared)).collect()
    }

    fn job(&mut self, value: &Value, table: &DeTable, shared: &Search) -> Option<Job> {
        let [generator, input, output] = JOB_KEYS.map(|key| {
            let missing = || self.file.error(value.span(), format!("this job has no `{key}`"));
            self.file.keep(table.get(key).ok_or_else(missing))
        });
        let generator = generator.and_then(|name| self.file.keep(self.generator(name)));
        let inputs = input.and_then(|paths| self.file.keep(self.inputs(paths, generator)));
        let output = output.and_then(|path| self.file.keep(self.file.path(path)));
        let search = self.file.search(table).before(shared);

        let flags: Vec<_> = table
            .iter()
            .filter_map(|(key, value)| self.file.keep(self.flag(key, value))?)
            .collect();
        let flags =
            self.parse(flags).map_err(|error| self.file.error(value.span(), reason(&error)));
        let Flags { options: OptionArgs(settings), mut reading } = self.file.keep(flags)?;
        (reading.include_dirs, reading.macros) = (search.include_dirs, search.macros);
        let (generator, inputs, output) = (generator?, inputs?, output?);
        let warnings = settings.keys().filter_map(|&name| {
            let warning = generate::unused_option(generator, name)?;
            Some(warning.at(self.file.locate(table.get_key_value(name)?.0.span())))
        });
        let (warnings, target) = (warnings.collect(), Target::of(&self.folder.join(&output.path)));
        Some(Job { generator, inputs, output, target, reading, settings, warnings })
    }

    fn generator(&self, value: &Value) -> Result<&'static Generator, Diagnostic> {
        let generator = generate::generator_named(self.file.string(value)?);
        generator.map_err(|error| error.at(self.file.locate(value.span())))
    }

    fn inputs(&self, value: &Value, of: Option<&Generator>) -> Result<Vec<Placed>, Diagnostic> {
        let paths = one_or_many(value);
        let counted = of.map_or(Ok(()), |generator| generator.check_input_count(paths.len()));
        counted.map_err(|error| error.at(self.file.locate(value.span())))?;
        paths.iter().map(|path| self.file.path(path)).collect()
    }

    /// The flag that an entry of a job stands for, if any.
    fn flag(&self, key: &Spanned<DeString>, value: &Value) -> Result<Option<String>, Diagnostic> {
        let name = key.get_ref().as_ref();
        if JOB_KEYS.contains(&name) || matches!(name, "include" | "define") {
            return Ok(None);
        }
        let argument = self.command.get_arguments().find(|known| known.get_long() == Some(name));
        let argument =
            argument.ok_or_else(|| self.file.unknown_key(key, self.job_keys().collect()))?;
        if !argument.get_action().takes_values() {
            let is_set = value.get_ref().as_bool();
            let is_set = is_set.ok_or_else(|| self.file.mismatch(value, "`true` or `false`"))?;
            return Ok(is_set.then(|| format!("--{name}")));
        }
        let text = match argument.get_value_names() {
            Some([kind]) if kind == "N" => self.file.integer(value)?.to_string(),
            _ if matches!(argument.get_action(), clap::ArgAction::Append) => {
                let texts = one_or_many(value).iter().map(|it| self.file.string(it));
                texts.collect::<Result<Vec<_>, _>>()?.join("\n")
            }
            _ => self.file.string(value)?.to_owned(),
        };
        let flag = format!("--{name}={text}");
        self.parse(vec![flag.clone()]).map_err(|error| {
            let choices = argument.get_possible_values();
            self.file
                .error(value.span(), format!("bad value for `{name}`: {}", reason(&error)))
                .with_hints(did_you_mean(&text, choices.iter().map(|choice| choice.get_name())))
        })?;
        Ok(Some(flag))
    }

    fn parse(&self, flags: Vec<String>) -> Result<Flags, clap::Error> {
        Flags::from_arg_matches(&self.parser.borrow_mut().try_get_matches_from_mut(flags)?)
    }

    fn job_keys(&self) -> impl Iterator<Item = &str> {
        JOB_KEYS.into_iter().chain(self.command.get_arguments().filter_map(clap::Arg::get_long))
    }
}

/// Why clap refuses a value, without its advice on the command line.
fn reason(error: &clap::Error) -> String {
    match (error.source(), error.get(ContextKind::ValidValue)) {
        (Some(source), _) => source.to_string(),
        (_, Some(ContextValue::Strings(choices))) => format!("expected {}", choices.join(" or ")),
        _ => error.kind().to_string(),
    }
}

/// The outputs that would overwrite the manifest, an input or another output.
fn clashes(jobs: &[Job], manifest: &Path, folder: &Path) -> Vec<Diagnostic> {
    let mut claims = Claims::default();
    claims.read(manifest, "the manifest", None);
    for input in jobs.iter().flat_map(|job| &job.inputs) {
        claims.read(&folder.join(&input.path), "an input", Some(&input.location));
    }
    let clashes = jobs.iter().filter_map(|Job { output, target, .. }| {
        let clash = claims.check(&output.path, target).err();
        claims.write(target, "the output of another job", Some(&output.location));
        Some(clash?.at(output.location.clone()))
    });
    clashes.collect()
}
