//! Reading `tdr.toml`.

use std::error::Error as _;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::claims::Claims;
use super::generate::OptionArgs;
use super::input::{InputArgs, macro_name};
use super::target::Target;
use crate::diagnostic::did_you_mean;
use crate::generate::options::Settings;
use crate::generate::{self, Generator};
use crate::source::{DiskFiles, Sources, Span, Texts};
use crate::{Diagnostic, Error, Location};

/// The newest format that this tdr reads.
const VERSION: i64 = 1;
const TOP_KEYS: [&str; 4] = ["version", "include", "define", "job"];
const JOB_KEYS: [&str; 3] = ["generator", "input", "output"];

/// One `[[job]]`. Its paths are relative to the manifest's folder.
pub(super) struct Job {
    pub generator: &'static Generator,
    pub inputs: Vec<Placed>,
    pub output: Placed,
    pub target: Target,
    pub reading: InputArgs,
    pub settings: Settings,
    pub warnings: Vec<Diagnostic>,
}

/// A path, and where the manifest gives it.
pub(super) struct Placed {
    pub path: PathBuf,
    pub location: Location,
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

type Value<'a> = Spanned<DeValue<'a>>;

/// Gives the jobs, or every error of the manifest.
pub(super) fn read(path: &Path) -> Result<Vec<Job>, Error> {
    let unreadable =
        |reason: String| Diagnostic::error(format!("cannot read `{}`: {reason}", path.display()));
    let bytes = std::fs::read(path).map_err(|error| unreadable(error.to_string()))?;
    let mut sources = Sources::default();
    let text = Texts::default().add(path, bytes);
    let text = text.ok_or_else(|| unreadable("it is too large".to_owned()))?;
    let (file, first_invalid) = sources.add(path.to_owned(), text, &DiskFiles, None);
    if let Some(location) = first_invalid {
        return Err(Diagnostic::error("this is not valid UTF-8").at(location).into());
    }
    let folder = path.parent().unwrap_or(path).to_owned();
    let mut reader = Reader { folder, sources, command: Flags::command(), errors: Vec::new() };
    reader.command.build();
    let top = DeTable::parse(&file.text).map_err(|error| {
        reader.error(error.span().unwrap_or_default(), error.message().trim_end())
    })?;
    // A newer format may have other keys, so nothing else is worth saying about it.
    top.get_ref().get("version").map(|version| reader.check_version(version)).transpose()?;
    let jobs = reader.jobs(top.get_ref());

    let mut errors = reader.errors;
    errors.extend(clashes(&jobs, path, &reader.folder));
    errors.sort_by_key(|error| error.location().map(|at| (at.line(), at.column())));
    Error::if_any(errors).map(|()| jobs)
}

struct Reader {
    folder: PathBuf,
    sources: Sources,
    command: clap::Command,
    errors: Vec<Diagnostic>,
}

impl Reader {
    fn check_version(&self, value: &Value) -> Result<(), Diagnostic> {
        match self.integer(value)? {
            1..=VERSION => Ok(()),
            ..1 => Err(self.error(value.span(), "versions of the manifest start at 1")),
            newer => Err(self
                .error(value.span(), format!("this manifest has version {newer}"))
                .with_hint(format!("this tdr reads up to version {VERSION}; update it"))),
        }
    }

    fn jobs(&mut self, top: &DeTable) -> Vec<Job> {
        for key in top.keys().filter(|key| !TOP_KEYS.contains(&key.get_ref().as_ref())) {
            let of_job = self.job_keys().any(|known| known == key.get_ref());
            let hint = of_job.then(|| "this key belongs under a `[[job]]`".to_owned());
            self.errors.push(self.unknown_key(key, TOP_KEYS.to_vec()).with_hints(hint));
        }
        let shared = self.search(top);
        let Some(jobs) = top.get("job") else { return Vec::new() };
        let tables = jobs.get_ref().as_array().ok_or_else(|| self.mismatch(jobs, "`[[job]]`"));
        let tables = self.keep(tables).into_iter().flatten();
        tables.filter_map(|table| self.job(table, &shared)).collect()
    }

    fn job(&mut self, value: &Value, shared: &InputArgs) -> Option<Job> {
        let table = value.get_ref().as_table().ok_or_else(|| self.mismatch(value, "a table"));
        let table = self.keep(table)?;
        let [generator, input, output] = JOB_KEYS.map(|key| {
            let missing = || self.error(value.span(), format!("this job has no `{key}`"));
            self.keep(table.get(key).ok_or_else(missing))
        });
        let generator = generator.and_then(|name| self.keep(self.generator(name)));
        let inputs = input.and_then(|paths| self.keep(self.inputs(paths, generator)));
        let output = output.and_then(|path| self.keep(self.path(path)));
        let own = self.search(table);

        let flags: Vec<_> =
            table.iter().filter_map(|(key, value)| self.keep(self.flag(key, value))?).collect();
        let flags = self.parse(flags).map_err(|error| self.error(value.span(), reason(&error)));
        let Flags { options: OptionArgs(settings), mut reading } = self.keep(flags)?;
        reading.include_dirs = [own.include_dirs, shared.include_dirs.clone()].concat();
        reading.macros = [own.macros, shared.macros.clone()].concat();
        reading.macros.sort_unstable();
        reading.macros.dedup();
        let (generator, inputs, output) = (generator?, inputs?, output?);
        let warnings = settings.keys().filter_map(|&name| {
            let warning = generate::unused_option(generator, name)?;
            Some(warning.at(self.locate(table.get_key_value(name)?.0.span())))
        });
        let (warnings, target) = (warnings.collect(), Target::of(&self.folder.join(&output.path)));
        Some(Job { generator, inputs, output, target, reading, settings, warnings })
    }

    /// The keys `include` and `define`.
    fn search(&mut self, table: &DeTable) -> InputArgs {
        let each = |key| table.get(key).into_iter().flat_map(one_or_many);
        let include_dirs =
            each("include").filter_map(|folder| Some(self.keep(self.path(folder))?.path)).collect();
        let macros = each("define").filter_map(|name| self.keep(self.macro_name(name))).collect();
        InputArgs { include_dirs, macros, ..InputArgs::default() }
    }

    fn macro_name(&self, value: &Value) -> Result<String, Diagnostic> {
        macro_name(self.string(value)?).map_err(|reason| self.error(value.span(), reason))
    }

    fn generator(&self, value: &Value) -> Result<&'static Generator, Diagnostic> {
        let generator = generate::generator_named(self.string(value)?);
        generator.map_err(|error| error.at(self.locate(value.span())))
    }

    fn inputs(&self, value: &Value, of: Option<&Generator>) -> Result<Vec<Placed>, Diagnostic> {
        let paths = one_or_many(value);
        let counted = of.map_or(Ok(()), |generator| generator.check_input_count(paths.len()));
        counted.map_err(|error| error.at(self.locate(value.span())))?;
        paths.iter().map(|path| self.path(path)).collect()
    }

    /// The flag that an entry of a job stands for, if any.
    fn flag(&self, key: &Spanned<DeString>, value: &Value) -> Result<Option<String>, Diagnostic> {
        let name = key.get_ref().as_ref();
        if JOB_KEYS.contains(&name) || matches!(name, "include" | "define") {
            return Ok(None);
        }
        let argument = self.command.get_arguments().find(|known| known.get_long() == Some(name));
        let argument = argument.ok_or_else(|| self.unknown_key(key, self.job_keys().collect()))?;
        if !argument.get_action().takes_values() {
            let is_set = value.get_ref().as_bool();
            let is_set = is_set.ok_or_else(|| self.mismatch(value, "`true` or `false`"))?;
            return Ok(is_set.then(|| format!("--{name}")));
        }
        let text = match argument.get_value_names() {
            Some([kind]) if kind == "N" => self.integer(value)?.to_string(),
            _ => self.string(value)?.to_owned(),
        };
        let flag = format!("--{name}={text}");
        self.parse(vec![flag.clone()]).map_err(|error| {
            let choices = argument.get_possible_values();
            self.error(value.span(), format!("bad value for `{name}`: {}", reason(&error)))
                .with_hints(did_you_mean(&text, choices.iter().map(|choice| choice.get_name())))
        })?;
        Ok(Some(flag))
    }

    fn parse(&self, flags: Vec<String>) -> Result<Flags, clap::Error> {
        Flags::from_arg_matches(&self.command.clone().try_get_matches_from(flags)?)
    }

    fn job_keys(&self) -> impl Iterator<Item = &str> {
        JOB_KEYS.into_iter().chain(self.command.get_arguments().filter_map(clap::Arg::get_long))
    }

    /// Drops `.` from a path, so that one file has one spelling.
    fn path(&self, value: &Value) -> Result<Placed, Diagnostic> {
        let text = self.string(value)?;
        if text.is_empty() {
            return Err(self.error(value.span(), "this path is empty"));
        }
        let path = Path::new(text).components().filter(|&part| part != Component::CurDir).collect();
        Ok(Placed { path, location: self.locate(value.span()) })
    }

    fn string<'a>(&self, value: &'a Value) -> Result<&'a str, Diagnostic> {
        value.get_ref().as_str().ok_or_else(|| self.mismatch(value, "a string"))
    }

    fn integer(&self, value: &Value) -> Result<i64, Diagnostic> {
        let digits = value.get_ref().as_integer();
        let digits = digits.ok_or_else(|| self.mismatch(value, "an integer"))?;
        i64::from_str_radix(digits.as_str(), digits.radix())
            .map_err(|error| self.error(value.span(), error.to_string()))
    }

    fn unknown_key(&self, key: &Spanned<DeString>, known: Vec<&str>) -> Diagnostic {
        let hint = did_you_mean(key.get_ref(), known.iter().copied())
            .unwrap_or_else(|| format!("the keys here are: {}", known.join(", ")));
        self.error(key.span(), format!("unknown key `{}`", key.get_ref())).with_hint(hint)
    }

    fn mismatch(&self, value: &Value, wanted: &str) -> Diagnostic {
        let found = value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.error(value.span(), format!("expected {wanted}, found {article} {found}"))
    }

    fn error(&self, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.locate(range))
    }

    fn locate(&self, range: Range<usize>) -> Location {
        let text = &self.sources.file_at(0).text;
        let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        self.sources.locate(Span::new(boundary(range.start) as u32, boundary(range.end) as u32))
    }

    /// Notes an error, so that reading can go on.
    fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }
}

fn one_or_many<'a, 'text>(value: &'a Value<'text>) -> &'a [Value<'text>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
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
