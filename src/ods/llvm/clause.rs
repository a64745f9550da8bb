//! The clauses of a directive language, such as OpenMP, as LLVM's front ends describe them.

use crate::ods::reading::accessors::Fields;
use crate::order::Order;
use crate::records::{Record, Records};

/// The def of the language. If there are several, the first by name counts.
pub(crate) fn language(records: &Records) -> Option<Record<'_>> {
    records.defs_of("DirectiveLanguage").min_by(Record::cmp_numeric)
}

/// The namespace of a language, such as `omp`.
pub(crate) fn namespace(language: Record<'_>) -> &str {
    language.text("cppNamespace")
}

/// A clause that takes one of a list of words.
pub(crate) struct ClauseEnum<'r> {
    pub record: Record<'r>,
    pub name: &'r str,
    /// The words that a user may write, each with its position among all, and `_` for a space.
    pub words: Vec<(usize, String)>,
}

impl<'r> ClauseEnum<'r> {
    /// Sorted by def name. Without a language, a class `Clause` is someone else's.
    pub fn all(records: &'r Records) -> Vec<Self> {
        let read = |record: Record<'r>| {
            let values: Vec<Record> = record.list("allowedClauseValues");
            let for_users = values.iter().enumerate().filter(|it| it.1.flag("isUserValue"));
            let words = for_users.map(|(at, value)| (at, value.text("name").replace(' ', "_")));
            let (name, words) = (record.text("enumClauseValue"), words.collect());
            (!values.is_empty()).then_some(ClauseEnum { record, name, words })
        };
        let defs = language(records).into_iter().flat_map(|_| records.defs_of("Clause"));
        let mut all = Vec::from_iter(defs.filter_map(read));
        all.order_by(|a, b| a.record.cmp_numeric(&b.record));
        all
    }
}
