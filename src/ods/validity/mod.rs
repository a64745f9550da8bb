//! What keeps a generator from writing working code. `tdr check` reports all of it.

pub(crate) mod identifier;
mod op_class;
mod op_code;

pub(crate) use op_class::class_errors;

use indexmap::IndexSet;

use super::{Model, Op, Predicate, attr_type, format, interface, lint, sort_by_place};
use crate::{Diagnostic, Records};

/// Every ODS error of an input and the findings of all lints, sorted by place.
pub(crate) fn check(records: &Records, version: Option<u32>) -> Vec<Diagnostic> {
    let (model, mut found) = Model::read(records, version);
    let mut of_interfaces = interface::errors(model.interfaces());
    of_interfaces.retain(|error| !found.contains(error));
    found.extend(of_interfaces);
    found.extend(attr_type::errors(records));
    found.extend(model.ops().iter().filter_map(|op| format::check(op, model.version()).err()));
    let predicates: IndexSet<_> = model.ops().iter().flat_map(predicates).collect();
    found.extend(predicates.into_iter().filter_map(|predicate| predicate.condition().err()));
    found.extend(model.ops().iter().flat_map(op_class::faults));
    found.extend(lint::findings(&model));
    sort_by_place(&mut found);
    // Each op of a dialect with a faulty namespace reports that.
    found.dedup();
    found
}

fn predicates<'r>(op: &Op<'r>) -> impl Iterator<Item = Predicate<'r>> {
    let constraints = (op.arguments.iter().map(|argument| argument.constraint()))
        .chain(op.results.iter().map(|result| *result.constraint))
        .chain(op.regions.iter().chain(&op.successors).map(|block| block.constraint));
    let of_traits = op.traits.iter().filter_map(|found| found.predicate());
    constraints.filter_map(|constraint| constraint.predicate()).chain(of_traits)
}
