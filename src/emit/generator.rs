//! What a generator is, and the options that generators take.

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

/// Each generator reads the options that concern it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The MLIR release whose rules apply, in place of the one that the files suggest.
    pub ods_version: Option<u32>,
    /// The dialect to generate, by name.
    pub dialect: Option<String>,
    /// Only ops whose full name matches.
    pub include_ops: Option<regex::Regex>,
    /// No ops whose full name matches.
    pub exclude_ops: Option<regex::Regex>,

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
