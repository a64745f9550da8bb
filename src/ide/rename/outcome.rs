//! Comparing an evaluation before a rename with the one after it.

use std::hash::{BuildHasher, Hash, Hasher};
use std::path::PathBuf;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use super::Reason;
use crate::diagnostic::Diagnostic;
use crate::ide::{Analysis, Mention, SymbolKind};
use crate::order::Order;
use crate::records::{Field, Record, Value};

/// All of an evaluation that a rename must keep.
pub(super) struct Outcome {
    errors: FxHashSet<(PathBuf, usize)>,
    /// For each mention, the first that means the same.
    meanings: Vec<usize>,
    /// Hashes of the text of each record and `defvar`, with both names blotted out.
    records: Vec<u64>,
    variables: Vec<u64>,
    /// For each field of each def, a hash of its strings as they are. One may be made from `NAME`.
    strings: Vec<u64>,
}

impl Outcome {
    pub fn of(analysis: &Analysis, mut names: [&str; 2]) -> Self {
        let mut firsts = FxHashMap::default();
        let first =
            |(index, it): (usize, Mention)| *firsts.entry(it.defining_span()).or_insert(index);
        names.order_by_key(|name| name.len());
        let hash = |text: String| {
            FxBuildHasher.hash_one(text.replace(names[1], "\0").replace(names[0], "\0"))
        };
        Outcome {
            errors: analysis.errors().map(line_of).collect(),
            meanings: analysis.mentions().enumerate().map(first).collect(),
            records: records(analysis).map(|it| hash(it.to_string())).collect(),
            variables: variables(analysis).map(|it| hash(it.1.to_string())).collect(),
            strings: fields(analysis).map(|it| hash_of_strings(it.1.value())).collect(),
        }
    }

    pub fn require_same(&self, after: &Analysis, [old, new]: [&str; 2]) -> Result<(), Reason> {
        if let Some(error) = after.errors().find(|&it| !self.errors.contains(&line_of(it))) {
            let place = error.location().map(|it| format!(" at {it}")).unwrap_or_default();
            let cause = match error.message().contains(old) && !error.message().contains(new) {
                true => {
                    format!("a name with `{old}` in it is pasted together or stands in a string")
                }
                false => format!("the name `{new}` would cause an error"),
            };
            return Err(format!("{cause}{place}: after the rename, {}", error.message()));
        }
        let now = Outcome::of(after, [old, new]);
        if let Some(index) = first_difference(&self.meanings, &now.meanings) {
            let place = after.mentions().nth(index).map(|it| format!(" at {}", it.location()));
            return Err(format!(
                "the name `{new}` would clash with another{}",
                place.unwrap_or_default()
            ));
        }
        if let Some(index) = first_difference(&self.variables, &now.variables)
            && let Some((variable, _)) = variables(after).nth(index)
        {
            return Err(depends(&format!("`{}` at {}", variable.name(), variable.location()), old));
        }
        if let Some(index) = first_difference(&self.records, &now.records) {
            let record =
                records(after).nth(index).map(|it| format!("`{}` at {}", it.name(), it.location()));
            return Err(depends(record.as_deref().unwrap_or("which records exist"), old));
        }
        let changed = first_difference(&self.strings, &now.strings);
        changed.and_then(|index| fields(after).nth(index)).map_or(Ok(()), |(def, field)| {
            let what = format!("the field `{}` of the def at {}", field.name(), def.location());
            Err(depends(&what, old))
        })
    }
}

pub(super) fn depends(what: &str, name: &str) -> Reason {
    format!("more than the name would change: {what} depends on how `{name}` is spelled")
}

fn variables(analysis: &Analysis) -> impl Iterator<Item = (Mention<'_>, Value<'_>)> {
    let all = analysis.mentions().filter(|it| it.kind() == SymbolKind::Variable);
    all.filter(|it| it.is_definition()).filter_map(|it| Some((it, it.value()?)))
}

fn fields(analysis: &Analysis) -> impl Iterator<Item = (Record<'_>, Field<'_>)> {
    analysis.records().defs_in_order().flat_map(|def| def.fields().map(move |field| (def, field)))
}

/// The names in a dag count too, as they become C++ and IR.
fn hash_of_strings(value: Value) -> u64 {
    let (mut hasher, mut pending) = (FxHasher::default(), vec![value]);
    while let Some(value) = pending.pop() {
        value.as_str().hash(&mut hasher);
        pending.extend(value.as_list().into_iter().flatten());
        if let Some(dag) = value.as_dag() {
            dag.operator_name().hash(&mut hasher);
            for argument in dag.args() {
                argument.name.hash(&mut hasher);
                pending.push(argument.value);
            }
        }
    }
    hasher.finish()
}

fn line_of(error: &Diagnostic) -> (PathBuf, usize) {
    error.location().map(|it| (it.path().to_owned(), it.line())).unwrap_or_default()
}

/// In an order that names have no part in.
fn records(analysis: &Analysis) -> impl Iterator<Item = Record<'_>> {
    analysis.records().classes_in_order().chain(analysis.records().defs_in_order())
}

fn first_difference<T: PartialEq>(left: &[T], right: &[T]) -> Option<usize> {
    (0..left.len().max(right.len())).find(|&index| left.get(index) != right.get(index))
}
