//! Comparing an evaluation before the rename of a `$name` with the one after it.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash, Hasher};
use std::path::PathBuf;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use crate::diagnostic::Diagnostic;
use crate::ide::rename::Reason;
use crate::ide::rename::outcome::depends;
use crate::ide::spots::signed_names;
use crate::ide::{Analysis, findings};
use crate::ods::Checker;
use crate::ods::op::declared::ir_name;
use crate::ods::op::wording::{Usage, is_scope, wordings};
use crate::ods::pattern::split_suffix;
use crate::ods::text::naming::upper_camel;
use crate::order::Order;
use crate::records::Record;

type Finding = (Option<String>, Option<(PathBuf, usize)>);

/// All of an evaluation that the rename must keep.
pub(super) struct Meaning {
    /// How often `tdr check` reports each lint on each line.
    findings: FxHashMap<Finding, usize>,
    /// For each record, a hash of its fields with both names blotted out, and its `$names` in order.
    records: Vec<(u64, Vec<String>)>,
}

impl Meaning {
    pub fn of(analysis: &Analysis, names: [&str; 2]) -> Self {
        let mut counts = FxHashMap::default();
        for finding in findings(analysis, &Checker::new()) {
            *counts.entry(key(&finding)).or_default() += 1;
        }
        let records = records(analysis).map(|it| (blotted(it, names), dollar_names(it)));
        Meaning { findings: counts, records: records.collect() }
    }

    /// Gives the records in which the name has changed.
    pub fn require_same<'a>(
        mut self,
        after: &'a Analysis,
        [old, new]: [&str; 2],
    ) -> Result<Vec<Record<'a>>, Reason> {
        let (now, mut changed) = (Vec::from_iter(records(after)), Vec::new());
        let mut faults = Vec::new();
        for (&record, (hash, names)) in now.iter().zip(&self.records) {
            let what = || format!("`{}` at {}", record.name(), record.location());
            let renamed = names.iter().map(|name| if name == old { new } else { name });
            let names_now = dollar_names(record);
            if names_now != *names {
                changed.push(record);
                if names.iter().any(|name| name == new) {
                    faults.push(format!("{} already has a `${new}`", what()));
                } else if !renamed.eq(&names_now) {
                    faults.push(format!(
                        "a name with `{old}` in it is pasted together in {}",
                        what()
                    ));
                }
            }
            if blotted(record, [old, new]) != *hash {
                faults.push(depends(&what(), old));
            }
        }
        let is_new = |finding: &Diagnostic| {
            let left = self.findings.entry(key(finding)).or_default();
            left.checked_sub(1).map(|fewer| *left = fewer).is_none()
        };
        let finding = findings(after, &Checker::new()).into_iter().find(is_new).map(|finding| {
            let place = finding.location().map(|it| format!(" at {it}")).unwrap_or_default();
            format!("the name `${new}` would cause a fault{place}: {}", finding.message())
        });
        // Once a record is lost, the others are compared with the wrong ones.
        let reason = match now.len() == self.records.len() {
            true => faults.into_iter().next().or(finding),
            false => finding.or(Some(depends("which records exist", old))),
        };
        reason.map_or(Ok(changed), Err)
    }
}

fn key(finding: &Diagnostic) -> Finding {
    let place = finding.location().map(|it| (it.path().to_owned(), it.line()));
    (finding.lint().map(str::to_owned), place)
}

/// Two ops share the record of `AllTypesMatch<["a", "b"]>` until one is renamed, so such records
/// count only where they are used.
fn records(analysis: &Analysis) -> impl Iterator<Item = Record<'_>> {
    let all = analysis.records().classes_in_order().chain(analysis.records().defs_in_order());
    all.filter(|&record| !record.is_anonymous() || is_scope(record))
}

fn blotted(record: Record, names: [&str; 2]) -> u64 {
    let mut spellings = [names.map(str::to_owned), names.map(upper_camel)].concat();
    spellings.order_by_key(|spelling| Reverse(spelling.len()));
    let mut hasher = FxHasher::default();
    for field in record.fields() {
        let blot = |text: String, spelling: &String| text.replace(spelling, "\0");
        spellings.iter().fold(field.value().as_written(), blot).hash(&mut hasher);
    }
    // A template argument that names a part may also be pasted into a keyword or another value.
    let is_own_text = is_scope(record) && !record.is_class();
    for wording in is_own_text.then(|| wordings(record)).into_iter().flatten() {
        let blot = |text: String, spelling: &String| match names.contains(&spelling.as_str()) {
            true => text
                .replace(&format!("${spelling}"), "\0")
                .replace(&format!("\"{spelling}\""), "\0"),
            false => text.replace(spelling, "\0"),
        };
        if wording.usage == Usage::Code {
            spellings.iter().fold(wording.text.to_owned(), blot).hash(&mut hasher);
        }
    }
    FxBuildHasher.hash_one((hasher.finish(), ir_name(record)))
}

fn dollar_names(record: Record) -> Vec<String> {
    let mut names = Vec::new();
    for wording in is_scope(record).then(|| wordings(record)).into_iter().flatten() {
        match wording.usage {
            Usage::Declaration => names.push(wording.text),
            Usage::Binding => names.push(split_suffix(wording.text).0),
            Usage::Code | Usage::Tie => names.extend(signed_names(wording.text).map(|it| it.1)),
            Usage::Native => {}
        }
    }
    names.into_iter().map(str::to_owned).collect()
}
