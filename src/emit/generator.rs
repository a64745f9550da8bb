//! What a generator is, and the options that generators take.

use regex::bytes::{Regex, RegexBuilder};

use crate::{Diagnostic, Error, Records};

/// One output of `tdr gen`, `tdr build` and `tdr tblgen`.
pub(crate) struct Generator {
    /// As in `tdr gen NAME` and `-gen-NAME`.
    pub name: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    pub run: Run,
}

pub(crate) enum Run {
    OneInput(fn(&Records, &Options) -> Result<Generated, Error>),
    ManyInputs(fn(&[&Records], &Options) -> Result<Generated, Error>),
}

pub(crate) struct Generated {
    pub text: String,
    pub warnings: Vec<Diagnostic>,
}

impl From<String> for Generated {
    fn from(text: String) -> Self {
        Generated { text, warnings: Vec::new() }
    }
}

/// Which project's calling conventions Julia bindings follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flavor {
    #[default]
    MlirJl,
    Reactant,
    /// Whichever of the two loads the bindings, since their builds pass the same flags.
    Either,
}

/// A regular expression for names. `\w`, `\d`, `\s`, `\b` and `(?i)` know only ASCII, which
/// spares every run the loading of Unicode's tables.
#[derive(Clone, Debug)]
pub(crate) struct NamePattern(Regex);

impl NamePattern {
    pub fn new(pattern: &str) -> Result<Self, String> {
        let build = |by_character| RegexBuilder::new(pattern).unicode(by_character).build();
        build(true).or_else(|_| build(false)).map(NamePattern).map_err(|error| {
            // The crate draws the pattern above its reason.
            let error = error.to_string();
            match error.lines().last().unwrap_or_default().trim_start_matches("error: ") {
                reason if reason.contains("Unicode") || reason.contains("NFA") => {
                    "only ASCII classes are supported".to_owned()
                }
                reason => reason.to_owned(),
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_str().is_empty()
    }

    pub fn is_match(&self, name: &str) -> bool {
        self.0.is_match(name.as_bytes())
    }
}

/// Each generator reads the options that concern it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The MLIR release whose rules apply, in place of the one that the files suggest.
    pub ods_version: Option<u32>,
    /// The dialect to generate, by name.
    pub dialect: Option<String>,
    /// Only ops whose full name matches.
    pub include_ops: Option<NamePattern>,
    /// No ops whose full name matches.
    pub exclude_ops: Option<NamePattern>,

    /// C++: into how many parts to split op definitions.
    pub op_shard_count: Option<usize>,
    /// C++: the name of a group of passes.
    pub pass_group: Option<String>,

    pub flavor: Flavor,
    /// Julia: also write the dialect's enums.
    pub enums: bool,
    /// Julia: leave out the `module` around the functions.
    pub no_module: bool,
    /// Julia: the bindings live outside the MLIR package.
    pub external: bool,
    /// Julia: the name of the module, in place of the dialect's.
    pub module_name: Option<String>,

    /// Docs: a C++ namespace prefix to leave out of class names.
    pub strip_prefix: Option<String>,
    /// Docs: list ops in source order rather than by name.
    pub keep_op_order: bool,
}
