//! What keeps a generator from writing working code. `tdr check` reports all of it.

pub(crate) mod attr_type;
pub(crate) mod bytecode;
pub(crate) mod clause;
pub(crate) mod dialect;
pub(crate) mod enums;
mod faults;
pub(crate) mod identifier;
pub(crate) mod interface;
mod op_class;
mod op_code;
pub(crate) mod pass;
pub(crate) mod translation;

pub(crate) use op_class::class_errors;

use indexmap::IndexSet;

use super::lint;
use crate::diagnostic::{Diagnostic, sort_by_place};
use crate::ods::attr_type::{Def, Kind, named_constraints, sift};
use crate::ods::llvm::clause::ClauseEnum;
use crate::ods::llvm::translation::LlvmEnum;
use crate::ods::model::EarlierArguments;
use crate::ods::{Context, Enum, Features, Interface, Op, Pass, Predicate, unknown_fields};
use crate::records::Records;
use faults::Faults;

/// Every ODS error of an input and the findings of the lints that are on, sorted by place.
pub(crate) fn check(
    records: &Records,
    version: Option<u32>,
    earlier: &EarlierArguments,
    is_on: impl Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let context = Context::new(records, version);
    if !crate::ods::features::is_of_mlir(records) {
        return clause::faults(&ClauseEnum::all(records)).into_errors();
    } else if let Err(error) = context.require_readable() {
        return error.diagnostics().to_vec();
    }
    let (mut model, mut found) = context.partial_model().clone();
    model.earlier = earlier.clone();
    found.extend(context.unknown_fields(unknown_fields::SUBJECTS, |_| true));
    found.extend(outside_ops(records, model.features));
    found.extend(lint::strict_properties::format_errors(&model));
    let predicates: IndexSet<_> = model.ops().iter().flat_map(predicates).collect();
    found.extend(predicates.into_iter().filter_map(|predicate| predicate.condition().err()));
    found.extend(op_class::findings(&model));
    found.extend(translation::op_faults(model.ops()).into_errors());
    found.extend(model.read_patterns().1);
    found.extend(lint::findings(&model, is_on));
    sort_by_place(&mut found);
    // A dialect, an interface or a predicate can be at fault for several of its users.
    Faults::from_iter(found).into_errors()
}

/// The errors in dialects, enums, interfaces, passes, attributes, types, named constraints and bytecode.
fn outside_ops(records: &Records, features: Features) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut all = vec![
        dialect::faults(crate::ods::Dialect::all(records)),
        enums::faults(&Enum::all(records)),
        interface::faults(records.defs_of("Interface").map(Interface::new)),
        pass::faults(&Pass::all(records)),
        translation::enum_faults(&LlvmEnum::all(records)),
        clause::faults(&ClauseEnum::all(records)),
    ];
    for kind in [Kind::Attr, Kind::Type] {
        let (defs, errors) = sift(Def::all(records, kind));
        found.extend(errors);
        all.push(attr_type::faults(&defs, features));
        all.push(attr_type::constraint_faults(&named_constraints(records, kind)));
    }
    all.extend(bytecode::all_faults(records));
    found.extend(all.into_iter().flat_map(Faults::into_errors));
    found
}

fn predicates<'r>(op: &Op<'r>) -> impl Iterator<Item = Predicate<'r>> {
    let constraints = (op.arguments.iter().map(|argument| argument.constraint()))
        .chain(op.results.iter().map(|result| *result.constraint))
        .chain(op.regions.iter().chain(&op.successors).map(|block| block.constraint));
    let of_traits = op.traits.iter().filter_map(|found| found.predicate());
    constraints.filter_map(|constraint| constraint.predicate()).chain(of_traits)
}
