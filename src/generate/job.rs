//! Running a generator from Rust.

use std::io;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::options::Settings;
use super::{Generator, flags, generator_named, generators, unused_option};
use crate::diagnostic::{Diagnostic, Error, did_you_mean};
use crate::loader::Loader;
use crate::records::Records;
use crate::source::Fetched;

/// A generator and its options, by the names that they have in `tdr.toml`.
///
/// ```
/// let loader = tdr::Loader::new().include_dir("td-corpus/ods").source(
///     "Shop.td",
///     r#"include "mlir/IR/OpBase.td"
///        def Shop_Dialect : Dialect { let name = "shop"; }
///        def Shop_SellOp : Op<Shop_Dialect, "sell">;"#,
/// );
/// let output = tdr::Job::new("julia").option("module-name", "Store").run(&loader, ["Shop.td"])?;
/// assert!(output.text().contains("module Store"));
/// for file in output.files() {
///     println!("cargo::rerun-if-changed={}", file.display());
/// }
/// for warning in output.warnings() {
///     println!("cargo::warning={}", warning.message());
/// }
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Job {
    generator: String,
    options: IndexMap<String, String>,
}

/// What a [`Job`] has made.
#[derive(Clone, Debug)]
pub struct Output {
    text: String,
    /// The bytes, if they are not those of `text`.
    not_utf8: Option<Vec<u8>>,
    warnings: Vec<Diagnostic>,
    files: IndexSet<PathBuf>,
}

impl Job {
    /// A job for one of the [generators](Job::generators). Its names are checked when it runs.
    pub fn new(generator: impl Into<String>) -> Self {
        Job { generator: generator.into(), options: IndexMap::new() }
    }

    /// The names of all generators, such as `op-decls`, `julia` and `dump-json`.
    pub fn generators() -> impl Iterator<Item = &'static str> {
        generators().map(|generator| generator.name)
    }

    /// Sets an option to a string, a number, `true` or `false`. The last value counts.
    pub fn option(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.options.insert(name.into(), value.to_string());
        self
    }

    /// Evaluates the inputs and runs the generator on them. Most generators take just one.
    pub fn run(
        &self,
        loader: &Loader,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Output, Error> {
        let checked = self.check()?;
        let loaded = inputs.into_iter().map(|path| loader.load(path));
        let loaded = loaded.collect::<Result<Vec<_>, _>>()?;
        let warnings = loaded.iter().flat_map(Records::diagnostics).cloned().collect();
        generate(checked, &Vec::from_iter(&loaded), warnings)
    }

    /// Like [`Job::run`], on inputs that are evaluated, so that jobs can share them. The
    /// warnings are without those of [`Records::diagnostics`].
    pub fn run_on<'r>(
        &self,
        inputs: impl IntoIterator<Item = &'r Records>,
    ) -> Result<Output, Error> {
        generate(self.check()?, &Vec::from_iter(inputs), Vec::new())
    }

    fn check(&self) -> Result<(&'static Generator, Settings), Diagnostic> {
        let (generator, mut settings) = (generator_named(&self.generator)?, Settings::new());
        for (name, value) in &self.options {
            let flag = flags().find(|flag| flag.name == name).ok_or_else(|| {
                let own = Vec::from_iter(generator.flags().iter().map(|flag| flag.name));
                let all = || format!("`{}` takes: {}", generator.name, own.join(", ")).into();
                Diagnostic::error(format!("there is no option `{name}`"))
                    .with_hints([did_you_mean(name, own.iter().copied()).unwrap_or_else(all)])
            })?;
            let refusal = |reason| Diagnostic::error(format!("bad value for `{name}`: {reason}"));
            flag.check(value).map_err(refusal)?;
            settings.insert(flag.name, value.clone());
        }
        Ok((generator, settings))
    }
}

fn generate(
    (generator, settings): (&Generator, Settings),
    inputs: &[&Records],
    mut warnings: Vec<Diagnostic>,
) -> Result<Output, Error> {
    warnings.extend(settings.keys().filter_map(|name| unused_option(generator, name)));
    let content = generator.run(inputs, &settings, |more| warnings.extend_from_slice(more))?;
    let mut bytes = Vec::new();
    content(&mut bytes).map_err(|error: io::Error| {
        error.downcast().unwrap_or_else(|other| Diagnostic::error(other.to_string()))
    })?;
    let (text, not_utf8) = match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (String::from_utf8_lossy(error.as_bytes()).into(), Some(error.into_bytes())),
    };
    let sources = inputs.iter().flat_map(|records| records.files());
    let mut files = IndexSet::from_iter(sources.map(Path::to_owned));
    files.extend(Fetched::list_behind(files.iter().map(PathBuf::as_path)));
    Ok(Output { text, not_utf8, warnings, files })
}

impl Output {
    /// The generated file. Bytes that are not UTF-8, which only a record dump keeps, are U+FFFD.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The generated file, byte for byte as `tdr gen` writes it.
    pub fn bytes(&self) -> &[u8] {
        self.not_utf8.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// What the evaluation and the generator had to say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that were read, each once, starting with the first input. If any came from
    /// `tdr fetch`, the last is the one that says which release is in use.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }
}
