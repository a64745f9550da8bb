//! Dialects.

use super::fields::{Fields, record_view};

record_view! {
    /// A namespace of ops, types and attributes.
    Dialect
}

impl<'r> Dialect<'r> {
    /// The prefix of its ops' names, such as `gpu`.
    pub fn name(self) -> &'r str {
        self.0.text("name")
    }

    /// The one-line description, which may be empty.
    pub fn summary(self) -> &'r str {
        self.0.text("summary")
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// The C++ namespace, such as `::mlir::gpu`.
    pub fn cpp_namespace(self) -> &'r str {
        self.0.text("cppNamespace")
    }

    /// The C++ class without its namespace: `GPUDialect` for the def `GPU_Dialect`.
    pub fn cpp_class(self) -> String {
        self.0.name().replace('_', "")
    }
}
