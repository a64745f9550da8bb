//! What a generator is, and running one.

use std::io::{self, BufWriter, Write};

use rustc_hash::FxHashSet;

use super::options::{Flag, OptionSet, Settings, options};
use super::writer::Writer;
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::ods::model::select::{NamePattern, Selection};
use crate::ods::{Context, Features, Model, NEWEST, OLDEST, unknown_fields};
use crate::records::Records;

const BYTES_PER_WRITE: usize = 256 << 10;

/// One output of `tdr gen`, `tdr build` and `tdr tblgen`.
pub(crate) struct Generator {
    /// As in `tdr gen NAME` and `-gen-NAME`.
    pub name: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    /// Flags of the drop-in that only those who list them heed, and the options that they set.
    pub spells: &'static [(&'static str, &'static str)],
    /// Other names that the drop-in's `--generator` takes for it.
    pub aliases: &'static [&'static str],
    /// The options that reach it in [`Input::selection`]: none, [`DIALECT`] or [`OPS`].
    pub(super) selects: &'static [&'static str],
    /// The classes of the defs that its output is made from. By default, any may be.
    pub(super) subjects: &'static [&'static str],
    pub(super) many_inputs: bool,
    pub(super) function: Function,
    pub(super) own_flags: fn() -> Vec<Flag>,
}

pub(super) const DIALECT: &[&str] = &["dialect"];
pub(super) const OPS: &[&str] = &["dialect", "only", "skip"];

/// The [`Generator::subjects`] of one that writes enums, whose class was renamed.
pub(super) const ENUMS: &[&str] = &["EnumInfo", "EnumAttrInfo"];

pub(super) enum Function {
    Text(fn(&Input, &Settings) -> Outcome),
    /// Text that needs the headers of MLIR 19 or later.
    Cpp(fn(&Input, &Settings) -> Outcome),
    /// A record dump, which is too large to hold and so is streamed.
    Dump(fn(&Records, &mut dyn Write) -> io::Result<()>),
}

type Outcome = Result<Generated, Error>;
type Typed<O> = fn(&Input, O) -> Outcome;

/// Declares a module's `GENERATORS`. An entry is its help, its name, the kind of [`Function`]
/// with a function of the [`Input`] and its own options, and any other fields of [`Generator`].
macro_rules! generators {
    ($(#[doc = $about:literal] $name:literal => $kind:ident($function:expr)
        $(, $field:ident: $value:expr)*;)*) => {
        pub(crate) const GENERATORS: &[$crate::generate::Generator] = {
            use $crate::generate::generator::*;
            &[$(Generator {
                own_flags: || flags_of($function),
                $($field: $value,)*
                ..new($name, $about, Function::$kind(|input, given| call($function, input, given)))
            },)*]
        };
    };
}
pub(super) use generators;

pub(super) fn call<O: OptionSet>(run: Typed<O>, input: &Input, given: &Settings) -> Outcome {
    run(input, O::read(given))
}

pub(super) fn flags_of<O: OptionSet>(_: Typed<O>) -> Vec<Flag> {
    O::flags()
}

/// What a generator reads. [`Generator::run`] has found the records readable.
pub(super) struct Input<'c, 'r> {
    /// The first input. Only a generator with `many_inputs` has more.
    pub records: &'r Records,
    pub all: Vec<&'r Records>,
    /// One for each input.
    pub contexts: &'c [&'c Context<'r>],
    /// Those of the first input.
    pub features: Features,
    pub selection: Selection,
}

pub(super) struct Generated {
    pieces: Vec<String>,
    warnings: Vec<Diagnostic>,
}

/// Writes a generator's output. Only the writing can still fail.
pub(crate) type Content<'r> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'r>;

options! {
    /// The options that make up the [`Input`].
    pub(super) struct Common {
        /// The dialect to generate, if the files define several
        dialect: String = "dialect" Text("NAME");
        /// Keep only the ops whose full name matches
        only: NamePattern = "only" Text("REGEX"), alias: "op-include-regex";
        /// Leave out the ops whose full name matches
        skip: NamePattern = "skip" Text("REGEX"), alias: "op-exclude-regex";
        /// Apply the rules of this MLIR release, not of the one that the files suggest
        ods_version: u32 = "ods-version" Integer(OLDEST, NEWEST);
        /// What to do about uses of defs that are marked Deprecated [default: warn]
        on_deprecated: String = "on-deprecated" OneOf("ACTION", &["none", "warn", "error"]);
    }
}

pub(super) const fn new(name: &'static str, about: &'static str, function: Function) -> Generator {
    let (about, own_flags) = (about.trim_ascii_start(), Vec::new);
    Generator {
        name,
        about,
        spells: &[],
        aliases: &[],
        selects: &[],
        subjects: unknown_fields::SUBJECTS,
        many_inputs: false,
        function,
        own_flags,
    }
}

impl Generator {
    /// The options that it uses.
    pub fn flags(&self) -> Vec<Flag> {
        let is_used = |it: &Flag| self.selects.contains(&it.name) || !OPS.contains(&it.name);
        Common::flags().into_iter().filter(is_used).chain((self.own_flags)()).collect()
    }

    pub fn flag(&self, name: &str) -> Option<Flag> {
        self.flags().into_iter().find(|flag| flag.name == name)
    }

    pub fn is_dump(&self) -> bool {
        matches!(self.function, Function::Dump(_))
    }

    pub fn check_input_count(&self, count: usize) -> Result<(), Diagnostic> {
        let what = if self.is_dump() { "a record dump" } else { &format!("`{}`", self.name) };
        match count {
            0 => Err(Diagnostic::error("there is no input")),
            2.. if !self.many_inputs => {
                Err(Diagnostic::error(format!("{what} takes one input, but is given {count}")))
            }
            _ => Ok(()),
        }
    }

    /// The MLIR release that these settings name.
    pub fn ods_version(settings: &Settings) -> Option<u32> {
        Some(Common::read(settings).ods_version).filter(|&version| version > 0)
    }

    /// Ignores the settings that it does not use.
    pub fn run<'r>(
        &self,
        inputs: &[&'r Records],
        settings: &Settings,
        warn: impl FnMut(&[Diagnostic]),
    ) -> Result<Content<'r>, Error> {
        let version = Self::ods_version(settings);
        let contexts = Vec::from_iter(inputs.iter().map(|records| Context::new(records, version)));
        self.run_in(&Vec::from_iter(&contexts), settings, warn)
    }

    /// Like [`Self::run`], in contexts that other runs share. They must have the settings' version.
    pub fn run_in<'r>(
        &self,
        contexts: &[&Context<'r>],
        settings: &Settings,
        mut warn: impl FnMut(&[Diagnostic]),
    ) -> Result<Content<'r>, Error> {
        self.check_input_count(contexts.len())?;
        let mut settings = settings.clone();
        settings.retain(|name, _| self.flag(name).is_some());
        let Common { dialect, only, skip, on_deprecated, .. } = Common::read(&settings);
        warn(&deprecated_uses(contexts, &on_deprecated)?);

        let (first, records) = (contexts[0], contexts[0].records);
        let write_text = match self.function {
            Function::Dump(write) => return Ok(Box::new(move |out| write(records, out))),
            Function::Text(write) | Function::Cpp(write) => write,
        };
        contexts.iter().try_for_each(|context| context.require_readable())?;
        let dialects = Vec::from_iter((!dialect.is_empty()).then_some(dialect));
        let selection = Selection { dialects, only, skip, ..Selection::default() };
        let features = first.features();
        if matches!(self.function, Function::Cpp(_)) && !features.ops.cpp {
            return Err(too_old_for_cpp(features, first.version.is_some()).into());
        }
        selection.require_known_fields(contexts, self.subjects)?;
        let all = contexts.iter().map(|context| context.records).collect();
        let input = Input { records, all, contexts, features, selection };
        let Generated { pieces, mut warnings } = write_text(&input, &settings)?;
        warnings.extend(input.selection.misspelled_dialect(&input.all));
        warn(&warnings);
        Ok(Box::new(move |out| {
            let length = pieces.iter().map(String::len).sum();
            let mut out = BufWriter::with_capacity(BYTES_PER_WRITE.min(length), out);
            pieces.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
            out.flush()
        }))
    }
}

fn too_old_for_cpp(features: Features, is_given: bool) -> Diagnostic {
    let release = match features.release() {
        17 if !is_given => "17 or 18".to_owned(),
        release => release.to_string(),
    };
    let oldest = features.later().find(|it| it.ops.cpp).unwrap_or(features).release();
    let message =
        format!("the input is for MLIR {release}, but tdr writes C++ for MLIR {oldest} and later");
    Diagnostic::error(message).with_hint(format!(
        "use the mlir-tblgen of that release; or, if the C++ is built against a later MLIR, \
         name it, as in `--ods-version {oldest}`"
    ))
}

/// Gives the warnings. A use in a file that several inputs include counts once.
fn deprecated_uses(inputs: &[&Context], action: &str) -> Result<Vec<Diagnostic>, Error> {
    let mut seen = FxHashSet::default();
    let all = inputs.iter().filter(|_| action != "none").flat_map(|it| it.deprecated_uses());
    let uses = Vec::from_iter(all.filter(|found| seen.insert(found.identity())).cloned());
    if action != "error" || uses.is_empty() {
        return Ok(uses);
    }
    Err(Error::new(uses.into_iter().map(|found| found.with_severity(Severity::Error)).collect()))
}

impl<'r> Input<'_, 'r> {
    /// One for each input.
    pub fn models(&self) -> Result<Vec<Model<'r>>, Error> {
        self.contexts.iter().map(|context| context.model()).collect()
    }
}

impl Generated {
    pub fn new(text: Writer, warnings: Vec<Diagnostic>) -> Self {
        Generated { pieces: text.into_pieces(), warnings }
    }
}

impl From<String> for Generated {
    fn from(text: String) -> Self {
        Generated { pieces: vec![text], warnings: Vec::new() }
    }
}
