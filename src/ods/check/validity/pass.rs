//! The faults that leave a pass without working C++.

use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::Faults;
use super::identifier::is_identifier;
use crate::ods::Pass;

/// The members of a pass's base class, beside its options and statistics.
const GENERATED: [&str; 11] = [
    "Base",
    "DerivedT",
    "classof",
    "clonePass",
    "getArgument",
    "getArgumentName",
    "getDependentDialects",
    "getDescription",
    "getName",
    "getPassName",
    "resolveTypeID",
];

/// What keeps the C API from naming the passes. It puts each name after a prefix.
pub(crate) fn faults_in_c(passes: &[Pass]) -> Faults {
    let mut faults = Faults::default();
    for pass in passes.iter().filter(|pass| !is_identifier(&format!("create{}", pass.name()))) {
        faults.identifier(pass.name(), "pass", pass.record());
    }
    faults
}

pub(crate) fn faults(passes: &[Pass]) -> Faults {
    let mut faults = Faults::default();
    let mut macros = FxHashMap::default();
    for &pass in passes {
        let (record, name) = (pass.record(), pass.name());
        // The name is only ever a part of others, so it may be a keyword.
        if !is_identifier(name) {
            faults.identifier(name, "pass", record);
        }
        if let Some(earlier) = macros.insert(name.to_ascii_uppercase(), record) {
            let what = format!("section `GEN_PASS_DEF_{}`", name.to_ascii_uppercase());
            faults.repeated(&what, record, earlier);
        }
        faults.set(record, "argument");
        faults.cpp_type(pass.base_class(), || format!("the `baseClass` of `{name}`"), record);
        for class in pass.dependent_dialects() {
            faults.cpp_type(class, || "an entry of `dependentDialects`".to_owned(), record);
        }
        check_options(&mut faults, pass);
        check_variables(&mut faults, pass);
    }
    faults
}

fn check_options(faults: &mut Faults, pass: Pass) {
    let mut flags = FxHashSet::default();
    for option in pass.options() {
        let flag = option.flag;
        faults.set(option.record, "argument");
        faults.cpp_type(option.cpp_type, || format!("option `{flag}`"), option.record);
        // LLVM aborts when the pass is made.
        if !flag.is_empty() && !flags.insert(flag) {
            let message = format!("`{}` has two options with the flag `{flag}`", pass.name());
            faults.add(option.record.error(message));
        }
    }
}

fn check_variables(faults: &mut Faults, pass: Pass) {
    let options = pass.options().into_iter().map(|it| (it.variable, it.record, "option"));
    let statistics = pass.statistics().into_iter().map(|it| (it.variable, it.record, "statistic"));
    let class = format!("{}Base", pass.name());
    let mut members = FxHashMap::default();
    for (name, record, kind) in options.chain(statistics) {
        let what = format!("{kind}'s variable");
        if !faults.identifier(name, &what, record) {
            continue;
        }
        if GENERATED.contains(&name) || name == class {
            faults.taken(name, &what, record);
        } else if let Some(earlier) = members.insert(name, record) {
            faults.repeated(&format!("variable `{name}` of `{}`", pass.name()), record, earlier);
        }
    }
}
