//! The accessors that only the documentation generators need.

use crate::ods::attr_type::Kind;
use crate::ods::reading::accessors::Fields;
use crate::ods::{Constraint, Dialect, Op, Trait};
use crate::records::{Record, Records};

/// Ops that are documented together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DocGroup<'r> {
    pub title: &'r str,
    pub description: &'r str,
}

impl<'r> Op<'r> {
    pub(crate) fn doc_group(&self) -> Option<DocGroup<'r>> {
        self.record().def("opDocGroup").map(|group| DocGroup {
            title: group.code("summary").unwrap_or_else(|| group.name()),
            description: group.text("description"),
        })
    }
}

impl<'r> Trait<'r> {
    /// The def's name, or for a def without one, the C++ class without its namespace.
    pub(crate) fn title(&self) -> &'r str {
        if !self.record().is_anonymous() {
            return self.record().name();
        }
        let class = self.record().text("trait");
        ["::Trait", "::Impl"].into_iter().find_map(|end| class.strip_suffix(end)).unwrap_or(class)
    }
}

/// The attributes or types that a dialect defines in C++ and only names in ODS.
pub(crate) fn dialect_constraints(
    records: &Records,
    kind: Kind,
) -> impl Iterator<Item = (Dialect<'_>, Constraint<'_>)> {
    let is_generated = move |record: &Record| record.is_a(kind.pick("AttrDef", "TypeDef"));
    records
        .defs_of(kind.pick("DialectAttr", "DialectType"))
        .filter(move |record| !is_generated(record))
        .filter_map(|record| Some((Dialect::new(record.def("dialect")?), Constraint::new(record))))
}
