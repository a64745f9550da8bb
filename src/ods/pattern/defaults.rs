//! The fix for an op that a pattern gives too few arguments: pass the defaults of the others.
//!
//! In the source, a new argument must have its default, so that the rule does not start to drop a
//! value that it knows nothing of.

use indexmap::IndexMap;

use super::Bound;
use super::reader::{EITHER, Reader, directive};
use crate::diagnostic::{Edit, Fix, Hint};
use crate::ods::{Argument, Op};
use crate::records::{Dag, DagArg};
use crate::source::Location;
use crate::syntax::written_dags;

/// What these ops of MLIR have gained since 19, oldest first. They have other arguments with
/// defaults too, so a pattern does not show which it lacks, unless the old op is at hand.
const GAINED: &[(&str, &str)] = &[
    ("arith.addf arith.divf arith.mulf arith.subf math.fma", "roundingmode"),
    ("func.call", "no_inline arg_attrs res_attrs"),
    ("llvm.atomicrmw", "ignore_denormal_mode"),
    ("llvm.inline_asm", "tail_call_kind convergent"),
    ("llvm.load", "invariantGroup dereferenceable noundef range"),
    ("llvm.store", "invariantGroup"),
    ("memref.load", "alignment invariant"),
    ("memref.store vector.load vector.store", "alignment"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Source,
    Result,
}

impl<'m> Reader<'_, 'm> {
    /// Where the operator of `dag` is written: in the pattern, or else in one of its classes. It
    /// is the op's own name, or else a variable.
    pub fn written_operator(&self, dag: Dag<'m>, op: &Op) -> Option<Location> {
        let names = dag.operator_name().into_iter().chain(dag.args().filter_map(|it| it.name));
        let (names, records) = (Vec::from_iter(names), self.record.records());
        let classes = Vec::from_iter(self.record.superclasses());
        let statements = std::iter::once(self.record).chain(classes.into_iter().rev());
        let alike = Vec::from_iter(statements.flat_map(|record| {
            let start = record.location();
            let dags = written_dags(&start).into_iter();
            let alike =
                dags.filter(|it| it.names == names && it.commas + 1 == dag.args().len().max(1));
            Vec::from_iter(alike.map(|it| it.operator))
        }));
        let named = alike.iter().find(|it| it.text() == op.record().name());
        named.or_else(|| alike.iter().find(|it| records.def(it.text()).is_none())).cloned()
    }

    /// The positions of the arguments that are left out, if they all have defaults, and whether no
    /// others could be meant.
    pub fn left_out(
        &self,
        op: &Op<'m>,
        given: &[DagArg<'m>],
        side: Side,
    ) -> Option<(Vec<usize>, bool)> {
        let (all, count) = (op.arguments(), op.arguments().len().checked_sub(given.len())?);
        let has_default = Vec::from_iter(all.iter().map(|it| self.default(it, side).is_some()));
        let positions = IndexMap::<_, _>::from_iter(all.iter().map(Argument::name).zip(0..));
        let fits = |at: usize, given: &DagArg<'m>| {
            let namesake = given.name.and_then(|name| positions.get(name));
            namesake.is_none_or(|&it| it == at || !has_default[it])
                && self.may_be(given, &all[at], side)
        };
        let earlier = self.model.earlier.get(op.record().name());
        let earlier = earlier.filter(|it| it.len() == given.len());
        let is_earlier = |at: usize, name: &String| all[at].name() == name;
        let known = earlier.and_then(|it| align(all.len(), it, |at| has_default[at], is_earlier));
        if let Some(known @ (_, true)) = known {
            return Some(known);
        }
        let gained = GAINED.iter().filter(|(ops, _)| ops.split(' ').any(|it| it == op.name()));
        let gained = gained.flat_map(|it| it.1.rsplit(' ')).filter_map(|name| positions.get(name));
        let newest = Vec::from_iter(gained.take(count));
        align(all.len(), given, |at| has_default[at] && newest.contains(&&at), fits)
            .or_else(|| align(all.len(), given, |at| has_default[at], fits))
    }

    /// Whether nothing in `given` shows it to be of another kind.
    fn may_be(&self, given: &DagArg<'m>, argument: &Argument, side: Side) -> bool {
        let head = given.value.as_dag().map_or(given.value, |dag| dag.operator()).as_def();
        let is_a = |class| head.is_some_and(|it| it.is_a(class));
        let bound = given.name.filter(|_| side == Side::Result && head.is_none());
        let bound = bound.and_then(|name| self.lookup(name).ok()).map(|it| it.binding.bound);
        let is_value = is_a("Op")
            || is_a("TypeConstraint")
            || matches!(bound, Some(Bound::Op(_) | Bound::Operand(_)));
        let is_attribute = is_a("AttrConstraint") || matches!(bound, Some(Bound::Attribute(_)));
        let is_property = is_a("PropConstraint") || matches!(bound, Some(Bound::Property(_)));
        match argument {
            Argument::Operand(_) => !is_attribute && !is_property,
            _ => !is_value,
        }
    }

    /// How a pattern spells the value that the argument has if none is given.
    fn default(&self, argument: &Argument, side: Side) -> Option<String> {
        let records = self.record.records();
        let constant = |class: &str, of: String, value: &str| {
            let text = value.trim().replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
            records.class(class).map(|_| format!("{class}<{of}, \"{text}\">"))
        };
        match argument {
            Argument::Operand(_) => None,
            Argument::Attribute(attribute) => {
                let it = attribute.constraint();
                // The matcher puts the default in the place of an absent attribute, but for a flag.
                let default =
                    it.default_value().filter(|_| !it.storage_type().ends_with("UnitAttr"));
                match (side, default, it.is_optional()) {
                    (Side::Result, _, true) => {
                        Some(format!("(NativeCodeCall<\"{}()\">)", it.storage_type()))
                    }
                    (_, Some(value), _) => {
                        let call = it.builder_call()?;
                        let of = Some(it.base()).filter(|base| base.builder_call() == Some(call));
                        constant("ConstantAttr", of.unwrap_or(it).as_written(), value)
                    }
                    (_, None, true) if records.def("IsNullAttr").is_some() => {
                        Some("IsNullAttr".into())
                    }
                    (_, None, true) => Some("AttrConstraint<CPred<\"!$_self\">>".into()),
                    (_, None, false) => None,
                }
            }
            Argument::Property(property) => {
                let (it, value) = (property.constraint(), property.constraint().default_value()?);
                let of =
                    Some(it.base()).filter(|base| base.interface_type() == it.interface_type());
                let ty = if value.trim().starts_with('{') { it.interface_type() } else { "" };
                constant("ConstantProp", of.unwrap_or(it).as_written(), &format!("{ty}{value}"))
            }
        }
    }

    /// The hint to pass the defaults at the positions `left_out`.
    pub fn passing_defaults(
        &self,
        (dag, operator): (Dag<'m>, &Location),
        op: &Op,
        left_out: &[usize],
        side: Side,
    ) -> Option<Hint> {
        // After an `either`, mlir-tblgen looks for an attribute's constraint in the wrong place.
        if dag.args().any(|it| matches!(directive(it.value), Some((EITHER, _)))) {
            return None;
        }
        let mut added = IndexMap::<_, Vec<_>>::new();
        for (earlier, &at) in left_out.iter().enumerate() {
            added.entry(at - earlier).or_default().push(self.default(&op.arguments()[at], side)?);
        }
        let names =
            Vec::from_iter(left_out.iter().map(|&at| format!("`${}`", op.arguments()[at].name())));
        let (names, texts) =
            (names.join(" and "), Vec::from_iter(added.values().flatten().cloned()));
        let edits = added.into_iter().map(|(index, texts)| Edit::AddArgument {
            operator: operator.clone(),
            index,
            text: texts.join(", "),
        });
        let fix = Fix::safe(format!("Pass the default for {names} of `{}`", op.name()), edits);
        let text = format!("for the default of {names}, pass `{}`", texts.join("` and `"));
        Some(Hint::fixing(text, fix))
    }
}

/// Spreads `given` over `count` positions, and gives those that stay empty and whether that is the
/// only way. Of several ways, it takes the one that leaves out the last.
fn align<T>(
    count: usize,
    given: &[T],
    may_skip: impl Fn(usize) -> bool,
    fits: impl Fn(usize, &T) -> bool,
) -> Option<(Vec<usize>, bool)> {
    let spare = count - given.len();
    // By how many are taken and skipped so far, whether the rest can be placed.
    let mut can_end = vec![vec![false; spare + 1]; given.len() + 1];
    let steps = |can_end: &[Vec<bool>], taken: usize, skipped: usize| {
        let at = taken + skipped;
        (
            taken < given.len() && can_end[taken + 1][skipped] && fits(at, &given[taken]),
            skipped < spare && can_end[taken][skipped + 1] && may_skip(at),
        )
    };
    for taken in (0..=given.len()).rev() {
        for skipped in (0..=spare).rev() {
            let (takes, skips) = steps(&can_end, taken, skipped);
            can_end[taken][skipped] = takes || skips || taken + skipped == count;
        }
    }
    let (mut left_out, mut is_only) = (Vec::new(), true);
    for at in 0..count {
        match steps(&can_end, at - left_out.len(), left_out.len()) {
            (true, skips) => is_only &= !skips,
            (false, true) => left_out.push(at),
            (false, false) => return None,
        }
    }
    Some((left_out, is_only))
}
