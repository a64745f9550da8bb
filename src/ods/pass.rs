//! Passes, their options and their statistics.

use super::reading::accessors::{Fields, record_view};
use crate::records::{Record, Records};

record_view! {
    /// A transformation that a pass manager can run.
    Pass
}

/// A command-line option of a [`Pass`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassOption<'r> {
    /// The def, for its place.
    pub record: Record<'r>,
    /// The member of the pass's C++ class.
    pub variable: &'r str,
    /// The name on the command line and in pipelines.
    pub flag: &'r str,
    /// For a list, the type of an element.
    pub cpp_type: &'r str,
    /// Whether it takes any number of values.
    pub is_list: bool,
    /// The default, in C++.
    pub default_value: Option<&'r str>,
    /// The help text.
    pub description: &'r str,
    /// More arguments for the option's constructor, in C++.
    pub modifiers: Option<&'r str>,
}

/// A counter of a [`Pass`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Statistic<'r> {
    /// The def, for its place.
    pub record: Record<'r>,
    /// The member of the pass's C++ class.
    pub variable: &'r str,
    /// The name in reports.
    pub name: &'r str,
    /// The help text.
    pub description: &'r str,
}

/// The help text of a pass, an option or a statistic, with the white space around it.
pub(crate) fn written_help(record: Record<'_>) -> &str {
    record.text(if record.is_a("PassBase") { "summary" } else { "description" })
}

impl<'r> Pass<'r> {
    /// All passes, sorted by name.
    pub(crate) fn all(records: &'r Records) -> Vec<Self> {
        records.defs_of("PassBase").map(Pass).collect()
    }

    /// The name in C++, which is the def's.
    pub fn name(self) -> &'r str {
        self.0.name()
    }

    /// The name on the command line and in pipelines.
    pub fn flag(self) -> &'r str {
        self.0.text("argument")
    }

    /// The one-line description, which may be empty.
    pub fn summary(self) -> &'r str {
        self.0.text("summary").trim()
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// The C++ class that it derives from, such as `::mlir::OperationPass<>`.
    pub fn base_class(self) -> &'r str {
        self.0.text("baseClass")
    }

    /// The C++ class of the ops that it runs on, or of their interface, unless it runs on any.
    pub fn anchor(self) -> Option<&'r str> {
        let (_, argument) = self.base_class().trim().strip_suffix('>')?.split_once('<')?;
        Some(argument.trim()).filter(|it| !it.is_empty())
    }

    /// The user's C++ expression that makes the pass.
    pub fn constructor(self) -> Option<&'r str> {
        self.0.code("constructor")
    }

    /// The C++ classes of the dialects that must be loaded before it runs.
    pub fn dependent_dialects(self) -> Vec<&'r str> {
        self.0.list("dependentDialects")
    }

    /// The options in declared order.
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

    /// The statistics in declared order.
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
