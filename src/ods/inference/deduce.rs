//! Works out an op's [`Inference`] by the rules of its MLIR.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{ELEMENTS_MATCH, INTERFACE, INTERFACE_DEF, tied_names};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Argument, Features, Inference, Op, Origin, Rule, Trait, TypeSource};
use crate::records::Record;

const SAME_TYPE: &str = "::mlir::OpTrait::SameOperandsAndResultType";
const FIRST_ATTR: &str = "::mlir::OpTrait::FirstAttrDerivedResultType";
const ELEMENT_TYPE: &str = "::llvm::cast<::mlir::ShapedType>($_self).getElementType()";

/// Fills in `op.inference`, and adds the implied interface to the op's traits.
pub(crate) fn infer(op: &mut Op<'_>) {
    let find = |name| op.traits.iter().find(|found| found.cpp_name() == Some(name));
    let same_type = find(SAME_TYPE).map(Trait::record);
    let interface = op.record.records().def(INTERFACE_DEF);
    let has_fixed_results = !op.results.iter().any(|result| result.arity.is_variable());

    let mut solver = Solver { op, sources: vec![None; op.results.len()], order: vec![] };
    let ods_takes_over = match same_type {
        Some(by) => solver.copy_first_operand(by) && op.features.ops.same_type_implies_inference,
        None => {
            solver.follow_ties();
            let is_listed = op.traits.iter().any(|found| Some(found.record()) == interface);
            !is_listed && blocking_operand(op).is_none()
        }
    };
    let Solver { mut sources, order, .. } = solver;
    let all_solved = has_fixed_results && !order.is_empty() && order.len() == sources.len();
    let implied = interface.filter(|_| ods_takes_over && all_solved);
    let implied = implied.and_then(|record| Trait::new(record, Origin::Implied));
    let result_types_known = implied.is_some();
    op.traits.extend(implied);

    let has_interface = op.has_trait(INTERFACE);
    let rule = if has_fixed_results && same_type.is_some() {
        Some(Rule::SameOperandsAndResultType)
    } else if has_fixed_results && op.has_trait(FIRST_ATTR) {
        Some(Rule::FirstAttrDerivedResultType)
    } else if has_interface && op.regions.is_empty() {
        Some(if result_types_known { Rule::ImpliedInterface } else { Rule::ListedInterface })
    } else {
        None
    };
    if !result_types_known {
        match rule {
            Some(Rule::SameOperandsAndResultType) => {}
            Some(Rule::FirstAttrDerivedResultType) => {
                sources.fill(Some(TypeSource::FirstAttribute))
            }
            _ if has_interface => sources.fill(Some(TypeSource::Method)),
            _ => {}
        }
    }
    let lacks_include = ods_takes_over && all_solved && interface.is_none();
    op.inference =
        Inference { rule, result_types_known, has_interface, sources, order, lacks_include };
}

/// All the facts that [`infer`] depends on.
pub(super) fn rules(Features { ops, .. }: Features) -> [bool; 3] {
    [ops.same_type_implies_inference, ops.infers_from_any_argument, ops.infers_through_transforms]
}

/// The position of a variadic operand, if the release does not infer beside one.
pub(super) fn blocking_operand(op: &Op) -> Option<usize> {
    let variadic = op.operands.iter().position(|operand| operand.arity.is_variadic());
    variadic.filter(|_| !op.features.ops.infers_from_any_argument)
}

/// What a name in a trait refers to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tied {
    Argument(usize),
    Result(usize),
}

fn results_among(parts: &[Tied]) -> impl Iterator<Item = usize> {
    parts.iter().filter_map(|&part| if let Tied::Result(index) = part { Some(index) } else { None })
}

/// A trait by which any one of `from` gives the type of all of `to`.
struct Tie<'r> {
    from: Vec<Tied>,
    to: Vec<Tied>,
    transform: Option<&'r str>,
    by: Record<'r>,
}

/// The arguments and results by name.
fn parts_by_name<'r>(op: &Op<'r>) -> FxHashMap<&'r str, Tied> {
    let arguments = op.arguments.iter().enumerate().map(|(at, it)| (it.name(), Tied::Argument(at)));
    let results = op.results.iter().enumerate().map(|(at, it)| (it.name, Tied::Result(at)));
    arguments.chain(results).collect()
}

/// Joins the ties that share a part, since equality is transitive. A tie absorbs the earlier ones,
/// whose parts then follow its own.
fn merge_overlapping(ties: Vec<Tie<'_>>) -> Vec<Tie<'_>> {
    // A union-find forest: each tie leads to the latest one of its group.
    let mut later: Vec<_> = (0..ties.len()).collect();
    let mut absorbed = vec![Vec::new(); ties.len()];
    let mut last_tie_of = FxHashMap::default();
    for (index, tie) in ties.iter().enumerate() {
        for &part in &tie.from {
            let mut other = last_tie_of.insert(part, index).unwrap_or(index);
            while other != index {
                let next = std::mem::replace(&mut later[other], index);
                if next == other {
                    absorbed[index].push(other);
                }
                other = next;
            }
        }
        absorbed[index].sort_unstable();
    }
    let merge = |latest: usize| {
        let (mut parts, mut pending) = (Vec::new(), vec![latest]);
        while let Some(index) = pending.pop() {
            parts.extend(&ties[index].from);
            pending.extend(absorbed[index].iter().rev());
        }
        Tie { from: parts.clone(), to: parts, ..ties[latest] }
    };
    (0..ties.len()).filter(|&index| later[index] == index).map(merge).collect()
}

struct Solver<'o, 'r> {
    op: &'o Op<'r>,
    sources: Vec<Option<TypeSource<'r>>>,
    order: Vec<usize>,
}

impl<'r> Solver<'_, 'r> {
    fn solve(&mut self, result: usize, source: TypeSource<'r>) {
        if self.sources[result].is_none() {
            self.sources[result] = Some(source);
            self.order.push(result);
        }
    }

    /// Gives all results an operand's type, and tells whether that operand is always there.
    fn copy_first_operand(&mut self, by: Record<'r>) -> bool {
        let operands = self.op.arguments.iter().enumerate().filter_map(|(index, argument)| {
            let Argument::Operand(operand) = argument else { return None };
            Some((operand.arity.is_variable(), index))
        });
        let Some((is_variable, index)) = operands.min() else { return false };
        for result in 0..self.sources.len() {
            self.solve(result, TypeSource::Argument { index, transform: None, by });
        }
        !is_variable
    }

    fn follow_ties(&mut self) {
        for (index, result) in self.op.results.iter().enumerate() {
            if let Some(call) = result.constraint.builder_call() {
                self.solve(index, TypeSource::Buildable(call));
            }
        }
        let parts = parts_by_name(self.op);
        let traits = self.op.predicate_traits();
        let mut ties: Vec<_> = traits.filter_map(|it| self.tie(it.record(), &parts)).collect();
        if !self.op.features.ops.infers_through_transforms {
            ties = merge_overlapping(ties);
        }
        self.apply_in_rounds(&ties);
    }

    /// Applies the ties in order, round after round, which decides between two sources of one
    /// result. After the first round, a tie is visited only once a result that it waits for is known.
    fn apply_in_rounds(&mut self, ties: &[Tie<'r>]) {
        let mut waiting_for = vec![Vec::new(); self.sources.len()];
        let mut is_applied = vec![false; ties.len()];
        let mut visits: BinaryHeap<_> = (0..ties.len()).map(|index| Reverse((0, index))).collect();
        while let Some(Reverse((round, index))) = visits.pop() {
            if is_applied[index] {
                continue;
            }
            let (tie, solved) = (&ties[index], self.order.len());
            let Some(source) = self.source(tie) else {
                results_among(&tie.from).for_each(|result| waiting_for[result].push(index));
                continue;
            };
            is_applied[index] = true;
            results_among(&tie.to).for_each(|result| self.solve(result, source));
            for &woken in self.order[solved..].iter().flat_map(|&result| &waiting_for[result]) {
                visits.push(Reverse((round + usize::from(woken < index), woken)));
            }
        }
    }

    fn tie(&self, by: Record<'r>, parts: &FxHashMap<&str, Tied>) -> Option<Tie<'r>> {
        let part = |field| parts.get(by.text(field)).copied();
        if by.is_a("AllTypesMatch") {
            let all: Vec<_> =
                tied_names(by).iter().filter_map(|it| parts.get(it).copied()).collect();
            Some(Tie { from: all.clone(), to: all, transform: None, by })
        } else if !self.op.features.ops.infers_through_transforms {
            None
        } else if by.is_a("TypesMatchWith") {
            let transform = by.code("transformer").filter(|&code| code != "$_self");
            Some(Tie { from: vec![part("lhs")?], to: vec![part("rhs")?], transform, by })
        } else if by.is_a(ELEMENTS_MATCH) {
            let (from, to) = (part("shaped")?, part("elements")?);
            let tie = Tie { from: vec![from], to: vec![to], transform: Some(ELEMENT_TYPE), by };
            matches!(from, Tied::Argument(_)).then_some(tie)
        } else {
            None
        }
    }

    /// The last known part gives the type, but one that is always there beats one that is not.
    fn source(&self, &Tie { ref from, transform, by, .. }: &Tie<'r>) -> Option<TypeSource<'r>> {
        let known = from.iter().copied().filter(|&part| self.is_known(part));
        Some(match known.max_by_key(|&part| self.is_always_there(part))? {
            Tied::Argument(index) => TypeSource::Argument { index, transform, by },
            Tied::Result(index) => TypeSource::Result { index, transform, by },
        })
    }

    fn is_known(&self, part: Tied) -> bool {
        match part {
            Tied::Argument(_) if self.op.features.ops.infers_from_any_argument => true,
            Tied::Argument(index) => matches!(self.op.arguments[index], Argument::Operand(_)),
            Tied::Result(index) => {
                self.sources[index].is_some() && self.op.features.ops.infers_through_transforms
            }
        }
    }

    fn is_always_there(&self, part: Tied) -> bool {
        match part {
            Tied::Argument(index) => match self.op.arguments[index] {
                Argument::Operand(operand) => !operand.arity.is_variable(),
                Argument::Attribute(attribute) => !attribute.constraint.is_optional(),
                Argument::Property(_) => false,
            },
            Tied::Result(_) => true,
        }
    }
}
