//! `tdr.toml`: its values with their places, and the keys that say how to read inputs.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::config::{Build, Config, Search};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::format::Indent;
use crate::loader::Loader;
use crate::source::Location;

pub(crate) const NAME: &str = "tdr.toml";
/// The newest format that this tdr reads.
const VERSION: i64 = 1;
const TOP_KEYS: [&str; 5] = ["version", "include", "define", "indent-width", "job"];

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

/// A path, and where the manifest gives it.
pub(crate) struct Placed {
    pub path: PathBuf,
    pub location: Location,
}

pub(crate) struct Manifest<'c> {
    config: &'c Config,
    pub errors: Vec<Diagnostic>,
}

/// The inputs of the jobs. What a job does with them is for `tdr build` to judge.
pub(super) fn read(loader: &Loader, config: &Config) -> Result<Build, Diagnostic> {
    let (mut manifest, top) = Manifest::parse(config)?;
    let unknown = manifest.unknown_top_keys(&top);
    manifest.errors.extend(unknown.into_iter().map(|(_, error)| error));
    manifest.keep(manifest.indent(&top));
    let (shared, folder) = (manifest.search(&top), config.folder());
    let in_folder = |search: Search| {
        let listed = search.include_dirs.iter().map(|listed| folder.join(listed));
        Search { include_dirs: [folder.to_owned()].into_iter().chain(listed).collect(), ..search }
    };
    let mut build = Build::default();
    let jobs = Vec::from_iter(manifest.jobs(&top).into_iter().map(|(_, job)| job));
    for &job in &jobs {
        let search = in_folder(manifest.search(job).before(&shared));
        for input in job.get("input").into_iter().flat_map(one_or_many) {
            let Some(input) = manifest.keep(manifest.path(input)) else { continue };
            build.inputs.push((folder.join(input.path), search.clone()));
        }
    }
    let absent = absent_paths(loader, &manifest, &top, &jobs);
    Ok(Build {
        shared: (!is_only_style(&top)).then(|| in_folder(shared)),
        faults: [manifest.errors, absent].concat(),
        ..build
    })
}

/// A manifest that only sets the indent width says nothing of how the files are read.
fn is_only_style(top: &DeTable) -> bool {
    top.get("indent-width").is_some()
        && ["include", "define", "job"].into_iter().all(|key| top.get(key).is_none())
}

/// Whether the folder is the top of a project: it is a repository, or has a build's manifest.
pub(crate) fn is_top(loader: &Loader, folder: &Path) -> bool {
    let path = folder.join(NAME);
    let only_styles = || {
        Config::read_found(loader, &path)
            .is_ok_and(|config| Manifest::parse(&config).is_ok_and(|(_, top)| is_only_style(&top)))
    };
    loader.exists(&folder.join(".git")) || loader.exists(&path) && !only_styles()
}

/// The inputs and include folders that do not exist, and that no job makes. Another tool may yet
/// make a folder, and an include that needs it is an error anyway, so that is only a warning.
fn absent_paths(
    loader: &Loader,
    manifest: &Manifest,
    top: &DeTable,
    jobs: &[&DeTable],
) -> Vec<Diagnostic> {
    let paths = |tables: &[&DeTable], key: &str| {
        let values = tables.iter().filter_map(|table| table.get(key)).flat_map(one_or_many);
        Vec::from_iter(values.flat_map(|value| manifest.path(value)))
    };
    let outputs = paths(jobs, "output");
    let made: FxHashSet<_> = outputs.iter().flat_map(|output| output.path.ancestors()).collect();
    let is_absent = |it: &Placed| {
        !made.contains(it.path.as_path())
            && !loader.exists(&manifest.config.folder().join(&it.path))
    };
    let inputs = paths(jobs, "input").into_iter().filter(is_absent).map(|it| {
        Diagnostic::error(format!("there is no input `{}`", it.path.display())).at(it.location)
    });
    let folders = paths(&[&[top], jobs].concat(), "include").into_iter().filter(is_absent);
    let folders = folders.map(|it| {
        Diagnostic::warning(format!("there is no folder `{}`", it.path.display())).at(it.location)
    });
    folders.chain(inputs).collect()
}

impl<'c> Manifest<'c> {
    /// Gives the top-level table too.
    pub fn parse(config: &'c Config) -> Result<(Self, DeTable<'c>), Diagnostic> {
        let manifest = Manifest { config, errors: Vec::new() };
        let top = DeTable::parse(config.text()).map_err(|error| {
            manifest.error(error.span().unwrap_or_default(), error.message().trim_end())
        })?;
        // A newer format may have other keys, so nothing else is worth saying about it.
        top.get_ref().get("version").map(|version| manifest.check_version(version)).transpose()?;
        Ok((manifest, top.into_inner()))
    }

    fn check_version(&self, value: &Value) -> Result<(), Diagnostic> {
        match self.integer(value)? {
            1..=VERSION => Ok(()),
            ..1 => Err(self.error(value.span(), "versions of the manifest start at 1")),
            newer => Err(self
                .error(value.span(), format!("this manifest has version {newer}"))
                .with_hint(format!("this tdr reads up to version {VERSION}; update it"))),
        }
    }

    pub fn unknown_top_keys<'t>(&self, top: &'t DeTable) -> Vec<(&'t str, Diagnostic)> {
        let keys = top.keys().map(|key| (key.get_ref().as_ref(), key));
        let unknown = keys.filter(|(name, _)| !TOP_KEYS.contains(name));
        unknown.map(|(name, key)| (name, self.unknown_key(key, TOP_KEYS.to_vec()))).collect()
    }

    pub fn jobs<'t, 'v>(&mut self, top: &'t DeTable<'v>) -> Vec<(&'t Value<'v>, &'t DeTable<'v>)> {
        let Some(jobs) = top.get("job") else { return Vec::new() };
        let values = jobs.get_ref().as_array().ok_or_else(|| self.mismatch(jobs, "`[[job]]`"));
        let values = self.keep(values).into_iter().flatten();
        let job = |value: &'t Value<'v>| {
            let table = value.get_ref().as_table().ok_or_else(|| self.mismatch(value, "a table"));
            Some((value, self.keep(table)?))
        };
        values.filter_map(job).collect()
    }

    /// The keys `include` and `define`.
    pub fn search(&mut self, table: &DeTable) -> Search {
        let each = |key| table.get(key).into_iter().flat_map(one_or_many);
        let include_dirs =
            each("include").filter_map(|folder| Some(self.keep(self.path(folder))?.path)).collect();
        let macros = each("define").filter_map(|name| self.keep(self.macro_name(name))).collect();
        Search { include_dirs, macros, is_partial: false }
    }

    /// The key `indent-width`.
    pub fn indent(&self, top: &DeTable) -> Result<Option<Indent>, Diagnostic> {
        let read = |value: &Value| {
            let message = format!("an indent width is from 1 to {}", Indent::WIDEST);
            Indent::spaces(self.integer(value)?).ok_or_else(|| self.error(value.span(), message))
        };
        top.get("indent-width").map(read).transpose()
    }

    fn macro_name(&self, value: &Value) -> Result<String, Diagnostic> {
        macro_name(self.string(value)?).map_err(|reason| self.error(value.span(), reason))
    }

    /// Drops `.` from a path, so that one file has one spelling.
    pub fn path(&self, value: &Value) -> Result<Placed, Diagnostic> {
        let text = self.string(value)?;
        if text.is_empty() {
            return Err(self.error(value.span(), "this path is empty"));
        }
        let path = Path::new(text).components().filter(|&part| part != Component::CurDir).collect();
        Ok(Placed { path, location: self.locate(value.span()) })
    }

    pub fn string<'a>(&self, value: &'a Value) -> Result<&'a str, Diagnostic> {
        value.get_ref().as_str().ok_or_else(|| self.mismatch(value, "a string"))
    }

    pub fn integer(&self, value: &Value) -> Result<i64, Diagnostic> {
        let digits = value.get_ref().as_integer();
        let digits = digits.ok_or_else(|| self.mismatch(value, "an integer"))?;
        i64::from_str_radix(digits.as_str(), digits.radix())
            .map_err(|error| self.error(value.span(), error.to_string()))
    }

    pub fn unknown_key(&self, key: &Spanned<DeString>, known: Vec<&str>) -> Diagnostic {
        let hint = did_you_mean(key.get_ref(), known.iter().copied())
            .unwrap_or_else(|| format!("the keys here are: {}", known.join(", ")).into());
        self.error(key.span(), format!("unknown key `{}`", key.get_ref())).with_hints([hint])
    }

    pub fn mismatch(&self, value: &Value, wanted: &str) -> Diagnostic {
        let found = value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.error(value.span(), format!("expected {wanted}, found {article} {found}"))
    }

    /// Notes an error, so that reading can go on.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    pub fn error(&self, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.locate(range))
    }

    pub fn locate(&self, range: Range<usize>) -> Location {
        self.config.locate(range)
    }
}

pub(crate) fn one_or_many<'a, 'text>(value: &'a Value<'text>) -> &'a [Value<'text>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}

pub(crate) fn macro_name(name: &str) -> Result<String, String> {
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_name {
        Ok(name.to_owned())
    } else {
        Err("a macro is a name, and has no value".to_owned())
    }
}
