//! The faults that leave the words of a clause without an enum.

use rustc_hash::FxHashMap;

use super::faults::Faults;
use crate::ods::llvm::clause::ClauseEnum;

pub(crate) fn faults(clauses: &[ClauseEnum]) -> Faults {
    let mut faults = Faults::default();
    let mut defined = FxHashMap::default();
    for &ClauseEnum { record, name, ref words } in clauses {
        if name.is_empty() {
            let message =
                format!("clause `{}` has values, but no name for their enum", record.name());
            faults.add(record.error(message).with_hint("set `enumClauseValue`"));
        } else if let Some(earlier) = defined.insert(name, record) {
            faults.repeated(&format!("enum `{name}`"), record, earlier);
        }
        for (index, (_, word)) in words.iter().enumerate() {
            if words[..index].iter().any(|earlier| earlier.1 == *word) {
                let clause = record.name();
                faults.add(record.error(format!("clause `{clause}` has the value `{word}` twice")));
            }
        }
    }
    faults
}
