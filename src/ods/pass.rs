//! Passes, their options and their statistics.

use super::fields::Fields;
use crate::{Record, Records};

/// A transformation that a pass manager can run.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'r>(Record<'r>);

/// A command-line option of a [`Pass`].
pub(crate) struct PassOption<'r> {
    pub record: Record<'r>,
    pub variable: &'r str,
    pub flag: &'r str,
    /// For a list, the type of an element.
    pub cpp_type: &'r str,
    pub is_list: bool,
    pub default_value: Option<&'r str>,
    pub description: &'r str,
    /// More arguments for the option's constructor, in C++.
    pub modifiers: Option<&'r str>,
}

/// A counter of a [`Pass`].
pub(crate) struct Statistic<'r> {
    pub record: Record<'r>,
    pub variable: &'r str,
    pub name: &'r str,
    pub description: &'r str,
}

impl<'r> Pass<'r> {
    /// All passes, sorted by name.
    pub fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of("PassBase").map(Pass).collect()
    }

    pub fn named(records: &'r Records, name: &str) -> Option<Self> {
        records.def(name).filter(|record| record.is_a("PassBase")).map(Pass)
    }

    pub fn record(self) -> Record<'r> {
        self.0
    }

    /// The name in C++, which is the def's.
    pub fn name(self) -> &'r str {
        self.0.name()
    }

    /// The name on the command line and in pipelines.
    pub fn flag(self) -> &'r str {
        self.0.text("argument")
    }

    pub fn summary(self) -> &'r str {
        self.0.text("summary").trim()
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    pub fn base_class(self) -> &'r str {
        self.0.text("baseClass")
    }

    /// The user's C++ expression that makes the pass.
    pub fn constructor(self) -> Option<&'r str> {
        self.0.code("constructor")
    }

    /// The C++ classes of the dialects that must be loaded before it runs.
    pub fn dependent_dialects(self) -> Vec<&'r str> {
        self.0.list("dependentDialects")
    }

    pub fn options(self) -> Vec<PassOption<'r>> {
        let read = |option: Record<'r>| PassOption {
            record: option,
            variable: option.text("cppName").trim(),
            flag: option.text("argument"),
            cpp_type: option.text("type"),
            is_list: option.is_a("ListOption"),
            default_value: option.code("defaultValue"),
            description: option.text("description").trim(),
            modifiers: option.code("additionalOptFlags"),
        };
        self.0.list("options").into_iter().map(read).collect()
    }

    pub fn statistics(self) -> Vec<Statistic<'r>> {
        let read = |statistic: Record<'r>| Statistic {
            record: statistic,
            variable: statistic.text("cppName").trim(),
            name: statistic.text("name"),
            description: statistic.text("description").trim(),
        };
        self.0.list("statistics").into_iter().map(read).collect()
    }
}
