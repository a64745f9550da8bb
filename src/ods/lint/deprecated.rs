//! The lint on uses of defs that are marked `Deprecated<"reason">`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Find, Level, Lint};
use crate::ods::fields::Fields;
use crate::ods::one_line;
use crate::ods::sort_by_place;
use crate::{Diagnostic, Record, Records};

pub(super) const DEPRECATED: Lint = Lint {
    name: "deprecated",
    about: "a def uses a trait, constraint or other def that is marked Deprecated",
    level: Level::Warn,
    find: Find::InModel(|model| uses(model.records())),
};

/// A warning for each named def and each deprecated def that its fields hold, be it inside lists,
/// dags or anonymous defs. No field is searched unless a deprecated def is in use.
pub(crate) fn uses(records: &Records) -> Vec<Diagnostic> {
    records.verdicts.deprecated_uses.get_or_init(|| search(records)).clone()
}

fn search(records: &Records) -> Vec<Diagnostic> {
    let deprecated: Vec<(Record, &str)> = (records.defs_of("Deprecated"))
        .filter_map(|record| Some((record, record.read("odsDeprecated")?)))
        .collect();
    if deprecated.is_empty() || !records.may_hold(deprecated.iter().map(|it| it.0)) {
        return Vec::new();
    }
    let holders = holders(records);
    let mut findings = Vec::new();
    for (used, reason) in deprecated {
        let (mut pending, mut seen) = (vec![used], FxHashSet::default());
        while let Some(held) = pending.pop() {
            for &holder in holders.get(&held).into_iter().flatten().filter(|&&it| seen.insert(it)) {
                if holder.is_anonymous() {
                    pending.push(holder);
                } else {
                    findings.push(report(holder, used, reason));
                }
            }
        }
    }
    sort_by_place(&mut findings);
    findings
}

/// For each def, the defs whose fields hold it, with no other def between them.
fn holders(records: &Records) -> FxHashMap<Record<'_>, Vec<Record<'_>>> {
    let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for holder in records.defs() {
        let mut values: Vec<_> = holder.fields().map(|field| field.value()).collect();
        while let Some(value) = values.pop() {
            if let Some(held) = value.as_def() {
                let known = holders.entry(held).or_default();
                if known.last() != Some(&holder) {
                    known.push(holder);
                }
            } else if let Some(dag) = value.as_dag() {
                values.extend(dag.args().map(|arg| arg.value).chain([dag.operator()]));
            } else {
                values.extend(value.as_list().into_iter().flatten());
            }
        }
    }
    holders
}

fn report(user: Record, used: Record, reason: &str) -> Diagnostic {
    let reason = if reason.trim().is_empty() { String::new() } else { format!(": {reason}") };
    let (name, reason) = (used.as_written(), one_line(&reason));
    let finding =
        user.error(format!("`{}` uses `{name}`, which is deprecated{reason}", user.name()));
    DEPRECATED.label(finding.with_step("the deprecated def", used.location()))
}
