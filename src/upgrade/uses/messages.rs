//! Tests that expect a verifier's message. It quotes the summary of a constraint, which may change
//! though the constraint takes all that it did.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::{Search, when};
use crate::diff::Verdict;
use crate::document::{Document, Op};
use crate::upgrade::text::Language;

/// Each part's name with its summary.
fn summaries(op: &Op) -> impl Iterator<Item = (&str, &str)> {
    let operands = op.operands.iter().map(|it| (&*it.name, &*it.constraint.summary));
    let results = op.results.iter().map(|it| (&*it.name, &*it.constraint.summary));
    operands
        .chain(results)
        .chain(op.attributes.iter().map(|it| (&*it.name, &*it.constraint.summary)))
}

pub(super) fn seek<'a>(search: &mut Search<'a>, [old, new]: [&'a Document; 2]) {
    let by_name = FxHashMap::from_iter(new.ops.iter().map(|op| (&op.name, op)));
    let kept = FxHashSet::from_iter(new.ops.iter().flat_map(summaries).map(|(_, it)| it));
    let mut reworded = IndexMap::<_, IndexSet<&str>>::new();
    for (old, new) in old.ops.iter().filter_map(|op| Some((op, by_name.get(&op.name)?))) {
        let now = FxHashMap::from_iter(summaries(new));
        for (was, is) in summaries(old).filter_map(|(name, was)| Some((was, *now.get(name)?))) {
            if was != is && !was.is_empty() && !now.values().any(|it| *it == was) {
                reworded.entry((was, is)).or_default().insert(&old.name);
            }
        }
    }
    for ((was, is), ops) in reworded {
        search.cause(format!("\"{was}\""), format!("a verifier now says \"{is}\""));
        let is_kept = kept.contains(was);
        search.seek(was, move |it| {
            let [before, after] = it.as_written();
            let line = before.rsplit('\n').next().unwrap_or_default();
            let is_quoted = line.ends_with("must be ") && after.starts_with(", but got")
                || line.ends_with("constraint: ") && after.starts_with("}}");
            // A message that names no op is about this one only if no other has the old words.
            let op = line.split_once("' op").and_then(|(head, _)| head.rsplit('\'').next());
            let is_its = op.map_or(!is_kept, |op| ops.contains(op));
            when(it.text.language == Language::Ir && is_quoted && is_its, Verdict::Breaks)
        });
    }
}
