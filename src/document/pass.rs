//! Passes.

use super::Location;

objects! {
    /// A pass.
    pub struct Pass {
        /// The name of its record.
        pub def: String,
        /// Its name in a pipeline.
        pub name: String,
        /// The C++ class that it derives from.
        pub base_class: String,
        /// The C++ class of the ops that it runs on, or of their interface, unless it runs on any.
        pub anchor: Newer<Option<String>>,
        /// Where it is defined.
        pub location: Location,
        /// Its summary, as written.
        pub summary: String,
        /// Its description, as written.
        pub description: String,
        /// The hand-written C++ call that makes it.
        pub constructor: Option<String>,
        /// The C++ classes of the dialects that it needs.
        pub dependent_dialects: Vec<String>,
        /// Its options.
        pub options: Vec<PassOption>,
        /// Its statistics.
        pub statistics: Vec<PassStatistic>,
    }

    /// An option of a pass.
    pub struct PassOption {
        /// Its name in a pipeline.
        pub name: String,
        /// The name of its C++ variable.
        pub cpp_name: String,
        /// Its C++ type, or that of an element if it is a list.
        pub cpp_type: String,
        /// Whether it takes a list.
        pub is_list: bool,
        /// The C++ of its default.
        pub default: Option<String>,
        /// The values that it takes, if they are all written out in a `cl::values`.
        pub values: Newer<Option<Vec<OptionValue>>>,
        /// Its description, as written.
        pub description: String,
    }

    /// One of the values that an option of a pass takes.
    pub struct OptionValue {
        /// Its word in a pipeline.
        pub name: String,
        /// Its C++.
        pub cpp: String,
    }

    /// A statistic of a pass.
    pub struct PassStatistic {
        /// Its name in a report.
        pub name: String,
        /// The name of its C++ variable.
        pub cpp_name: String,
        /// Its description, as written.
        pub description: String,
    }
}
