//! Lints on two defs that share the word by which IR or a command line names them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Find, Level, Lint};
use crate::ods::attr_type::{Def, Kind};
use crate::ods::{Enum, Model, Pass};
use crate::{Diagnostic, Record};

pub(super) const DUPLICATE_CASE: Lint = Lint {
    name: "duplicate-case",
    about: "two cases of an enum have the same spelling in IR",
    level: Level::Warn,
    find: Find::InModel(duplicate_case),
};

fn duplicate_case(model: &Model) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for enumeration in Enum::all(model.records()) {
        let mut owners = FxHashMap::default();
        for case in enumeration.cases().into_iter().filter(|case| !case.text().is_empty()) {
            let first = *owners.entry(case.text()).or_insert(case);
            if first.value() != case.value() {
                let (one, other, name) = (first.symbol(), case.symbol(), enumeration.name());
                let message = format!(
                    "cases `{one}` and `{other}` of `{name}` are both spelled {:?}",
                    case.text()
                );
                let hint = format!("respell one, or a printed `{other}` is read as `{one}`");
                findings.push(enumeration.record().error(message).with_hint(hint));
            }
        }
    }
    findings
}

pub(super) const DUPLICATE_MNEMONIC: Lint = Lint {
    name: "duplicate-mnemonic",
    about: "two attributes or two types of a dialect have the same mnemonic",
    level: Level::Warn,
    find: Find::InModel(duplicate_mnemonic),
};

fn duplicate_mnemonic(model: &Model) -> Vec<Diagnostic> {
    let of_kind = |kind| {
        let defs = Def::all(model.records(), kind).flatten();
        let named = defs.filter_map(|it| Some((it.record, it.dialect.name(), it.mnemonic()?)));
        repeats(named, "mnemonic")
    };
    [Kind::Attr, Kind::Type].into_iter().flat_map(of_kind).collect()
}

pub(super) const DUPLICATE_OP: Lint = Lint {
    name: "duplicate-op",
    about: "two ops have the same name in IR",
    level: Level::Warn,
    find: Find::InModel(|model| {
        repeats(model.ops().iter().map(|op| (op.record, (), op.name())), "name")
    }),
};

pub(super) const DUPLICATE_PASS: Lint = Lint {
    name: "duplicate-pass",
    about: "two passes have the same flag",
    level: Level::Warn,
    find: Find::InModel(duplicate_pass),
};

fn duplicate_pass(model: &Model) -> Vec<Diagnostic> {
    let passes = Pass::all(model.records()).into_iter().filter(|pass| !pass.flag().is_empty());
    repeats(passes.map(|pass| (pass.record(), (), pass.flag())), "flag")
}

/// A finding for each def whose word an earlier def of the same scope has.
fn repeats<'r, Scope: Hash + Eq>(
    defs: impl Iterator<Item = (Record<'r>, Scope, &'r str)>,
    what: &str,
) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let claim =
        |(def, scope, word)| Some(both_have(owners.insert((scope, word), def)?, def, what, word));
    defs.filter_map(claim).collect()
}

pub(super) fn both_have(earlier: Record, def: Record, what: &str, word: &str) -> Diagnostic {
    let (first, second) = (earlier.name(), def.name());
    let error = def.error(format!("`{first}` and `{second}` both have the {what} `{word}`"));
    error.with_step(format!("`{first}` is defined here"), earlier.location())
}
