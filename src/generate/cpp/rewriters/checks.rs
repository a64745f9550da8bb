//! The constraints on the leaves of all sources, each as one function.

use indexmap::IndexSet;

use crate::generate::cpp::{Helpers, substitute};
use crate::generate::writer::Writer;
use crate::ods::Constraint;
use crate::ods::pattern::Bound;

pub(super) struct Checks<'m> {
    prefix: String,
    constraints: IndexSet<Constraint<'m>>,
}

impl<'m> Checks<'m> {
    pub fn new(helpers: &Helpers) -> Self {
        Checks { prefix: format!("{helpers}_check"), constraints: IndexSet::new() }
    }

    /// The test that `subject`, which belongs to `op`, meets the constraint.
    pub fn call(&mut self, constraint: Constraint<'m>, op: &str, subject: &str) -> String {
        let (index, _) = self.constraints.insert_full(constraint);
        format!("{}{index}(rewriter, {op}, {subject})", self.prefix)
    }

    /// They stand outside the helpers' namespace, whose names would hide the user's.
    pub fn write(&self, w: &mut Writer) {
        for (index, &constraint) in self.constraints.iter().enumerate() {
            let (ty, name) = match Bound::captured_by(Some(constraint)) {
                Some(Bound::Value) => ("::mlir::Type", "type"),
                Some(Bound::Attribute(class)) => (class, "attr"),
                Some(Bound::Property(ty)) => (ty, "prop"),
                _ => {
                    w.line("template <typename T>");
                    ("T", "prop")
                }
            };
            let open = format!(
                "static bool {}{index}([[maybe_unused]] ::mlir::PatternRewriter &rewriter, \
                 [[maybe_unused]] ::mlir::Operation *op, [[maybe_unused]] {ty} {name}) {{",
                self.prefix
            );
            let named = [("_self", name), ("_builder", "rewriter"), ("_op", "(*op)")];
            let test = substitute(&condition(constraint), &named);
            w.block(open, "}\n", |w| w.line(format_args!("return static_cast<bool>({test});")));
        }
    }
}

/// Reading the pattern has refused a faulty predicate.
pub(super) fn condition(constraint: Constraint) -> String {
    constraint.condition().ok().flatten().unwrap_or_else(|| "true".to_owned())
}
