//! How the arguments, results, regions and successors of an op, or the parameters of a type, changed.

use rustc_hash::FxHashMap;

use super::builders::{by_value, converts, element, integer_range, is_number};
use super::context::Context;
use super::cpp::{self, unqualified};
use super::details::{Both, Details};
use super::paired::{List, Parts};
use super::part::{Part, Presence};
use super::syntax::Syntax;
use super::{Impact, Verdict, defaults};
use crate::document::{Arity, PartKind};
use crate::order::Order;

pub(super) struct Comparison<'c, 'a> {
    pub context: &'a Context<'a>,
    pub parts: &'a Parts<'a>,
    pub syntax: &'c Syntax<'a>,
    /// Whether a call of a generated builder no longer compiles.
    pub loses_builder: bool,
}

impl<'a> Comparison<'_, 'a> {
    pub fn report(&self, details: &mut Details) {
        self.parts.lists.iter().for_each(|list| self.list(list, details));
    }

    fn list(&self, list: &List, details: &mut Details) {
        let [old, new] = [0, 1].map(|side| &self.parts.sides[side][list.positions[side].clone()]);
        // `kept` has each old part that is still there, with its new position.
        let (mut kept, mut is_added) = (Vec::new(), vec![true; new.len()]);
        for (part, partner) in old.iter().zip(&self.parts.partners[list.positions[0].clone()]) {
            if let Some(position) = partner.map(|at| at - list.positions[1].start) {
                kept.push((part, position));
                is_added[position] = false;
            } else {
                let impact = if part.presence == Presence::Derived {
                    Impact::CPP
                } else {
                    Impact::ANY_IR | code(part)
                };
                details.removed(part.noun(), &part.label(), &part.written(), impact);
            }
        }
        let those =
            |added| new.iter().zip(&is_added).filter(move |it| *it.1 == added).map(|it| it.0);
        let last_kept = FxHashMap::from_iter(those(false).map(|it| (it.kind, it.index)));
        for part in those(true) {
            let is_before_others = last_kept.get(&part.kind).is_some_and(|&last| last > part.index);
            let displaces = !part.is_keyed() && (list.has_segments || is_before_others);
            details.added(
                part.noun(),
                &part.label(),
                &part.written(),
                self.of_new(part, displaces),
            );
        }

        let is_declared = |it: &Part| it.presence != Presence::Derived;
        let declared = kept.iter().filter(|&&(old, at)| is_declared(old) && is_declared(&new[at]));
        let (mut impact, mut latest) = (Impact::NONE, FxHashMap::default());
        for &(part, at) in declared.clone() {
            let is_moved = latest.insert(part.kind, at).is_some_and(|before| before > at);
            impact |= code(part) | self.syntax.of_layout(part).when(is_moved && !part.is_keyed());
        }
        let mut positions = Vec::from_iter(declared.map(|&(_, position)| position));
        let labels =
            |all: &[usize]| Vec::from_iter(all.iter().map(|&at| new[at].label())).join(", ");
        let before = labels(&positions);
        positions.order();
        details.changed(list.order, "", [&before, &labels(&positions)], impact);

        kept.iter().for_each(|&(old, at)| self.part([old, &new[at]], details));
    }

    fn of_new(&self, part: &Part, displaces: bool) -> Impact {
        if part.presence == Presence::Derived {
            return Impact::NONE;
        }
        let ir = match part.is_required() && !part.is_variadic() {
            true => self.syntax.of_demand(),
            false => self.syntax.of_layout(part).when(displaces),
        };
        // A pattern lists all of an op's arguments, and C++ all of an attribute's parameters.
        let is_listed = part.is_typed() || part.is_keyed();
        ir | Impact::PATTERNS.when(is_listed)
            | Impact::CPP.when(self.loses_builder)
            | Impact::BINDINGS.when(part.is_required() || part.kind.is_none())
    }

    fn part(&self, both: Both<'a, Part<'a>>, details: &mut Details) {
        let ([old, new], label) = (both, &both[0].label());
        let of_name =
            Impact::CPP | Impact::BINDINGS | self.syntax.of_layout(old).when(old.is_keyed());
        details.changed("name", label, [old.name, new.name], of_name.when(!old.name.is_empty()));
        if old.kind != new.kind {
            // An attribute and a property may be written alike.
            let ir = if old.is_keyed() && new.is_keyed() {
                Impact::ANY_IR.unsure()
            } else {
                Impact::ANY_IR
            };
            let texts = both.map(|it| format!("{} {}", it.noun(), it.written()));
            return details.changed("kind", label, [&texts[0], &texts[1]], ir | code(old));
        }
        let takes_more = matches!(
            [old.arity, new.arity].map(|it| it.unwrap_or(Arity::Single)),
            [Arity::Single | Arity::Optional, Arity::Optional | Arity::Variadic]
        );
        let impact = Impact::ANY_IR.when(!takes_more)
            | Impact::CPP
            | Impact::BINDINGS
            | Impact::PATTERNS.unsure();
        details.changed("arity", label, both.map(|it| it.arity.map_or("", Arity::word)), impact);
        presence(both, label, details);
        if old.presence == new.presence {
            defaults::compare(both, self.syntax.enums(both), details);
        }
        if old.kind.is_none() {
            return self.parameter(both, label, details);
        }
        let verdict = self.constraint(both, label, details);
        accessor(both, verdict, label, details);
        if let [Some(was), Some(is)] = both.map(|it| it.parser)
            && (&old.constraint, old.cpp_type) == (&new.constraint, new.cpp_type)
        {
            details.changed_cpp("parser", label, [was, is], Impact::IR.unsure());
        }
    }

    fn constraint(&self, both: Both<'a, Part<'a>>, label: &str, details: &mut Details) -> Verdict {
        let ([old, new], constraints) = (both, &self.context.constraints);
        let mut verdict = constraints.of_parts(both);
        // What a property takes lies mostly in its C++ type.
        if old.kind == Some(PartKind::Property)
            && unqualified(old.cpp_type) != unqualified(new.cpp_type)
        {
            verdict = verdict.max(of_integers(both).unwrap_or(Verdict::Unknown));
        }
        let conditions = constraints.conditions(both.map(|it| it.structure));
        let is_equivalent = || {
            conditions
                .is_some_and(|[was, is]| constraints.of_conditions([is, was]) == Verdict::Harmless)
        };
        let shown;
        let (aspect, texts) = match conditions {
            _ if old.constraint != new.constraint => {
                ("constraint", [&*old.constraint, &new.constraint])
            }
            _ if verdict == Verdict::Harmless && is_equivalent() => return verdict,
            Some(conditions) if old.accepts == new.accepts => {
                shown = conditions.map(cpp::brief);
                ("condition", shown.each_ref().map(String::as_str))
            }
            _ => ("accepts", [old.accepts, new.accepts]),
        };
        let impact = match verdict {
            Verdict::Harmless => Impact::NONE,
            _ => self.syntax.of_refusal(both).at_most(verdict),
        };
        details.changed(aspect, label, texts, impact);
        verdict
    }

    fn parameter(&self, both: Both<'a, Part<'a>>, label: &str, details: &mut Details) {
        let ([old, new], [was, is]) = (both, both.map(|it| by_value(it.cpp_type)));
        let is_judged = self.syntax.knows_text(both);
        let constraints = &self.context.constraints;
        let conditions = constraints.conditions(both.map(|it| it.structure));
        if was == is {
            if let Some(conditions) = conditions {
                let impact = Impact::ANY_IR.at_most(constraints.of_conditions(conditions));
                let [was, is] = conditions.map(cpp::brief);
                details.changed_cpp("condition", label, [&was, &is], impact);
            }
            if let ([Some(was), Some(is)], false) = (both.map(|it| it.parser), is_judged) {
                details.changed_cpp("parser", label, [was, is], Impact::ANY_IR.unsure());
            }
            accessor(both, Verdict::Harmless, label, details);
        } else {
            let (from, to) = element(&was).zip(element(&is)).unwrap_or((&was, &is));
            let has_own_parser = both.iter().any(|it| it.parser.is_some_and(|it| !it.is_empty()));
            let of_text = match of_integers(both).filter(|_| !has_own_parser) {
                Some(verdict) => verdict,
                None if is_judged => Verdict::Harmless,
                None if matches!(to, "Attribute" | "Type") && converts(from, to) => {
                    Verdict::Harmless
                }
                None => Verdict::Unknown,
            };
            let of_condition =
                conditions.map_or(Verdict::Harmless, |it| constraints.of_conditions(it));
            let ir = Impact::ANY_IR.at_most(of_text.max(of_condition));
            details.changed("type", label, [old.cpp_type, new.cpp_type], ir | code(old));
        }
        let kinds =
            both.map(|it| if it.is_self_type() { "the attribute's type" } else { "parameter" });
        details.changed("kind", label, kinds, Impact::ANY_IR);
    }
}

/// The code that names or lists a part.
fn code(part: &Part) -> Impact {
    Impact::CPP | Impact::BINDINGS | Impact::PATTERNS.when(part.is_typed() || part.is_keyed())
}

fn presence(both: Both<Part>, label: &str, details: &mut Details) {
    let [old, new] = both;
    let impact = match [old.presence, new.presence] {
        [Presence::Derived, _] | [_, Presence::Derived] => Impact::ALL,
        // Bindings take an optional attribute by keyword, and a required one by position.
        [Presence::Required, _] => Impact::BINDINGS.when(old.is_keyed()),
        _ => Impact::ANY_IR | Impact::BINDINGS,
    };
    let getter = Impact::CPP.when(by_value(old.return_type) != by_value(new.return_type));
    details.changed("presence", label, both.map(|it| it.presence.word()), impact | getter);
}

/// Whether the new C++ type holds all values of the old one, if both are integers.
fn of_integers(both: Both<Part>) -> Option<Verdict> {
    let [was, is] = both.map(|it| integer_range(&by_value(it.cpp_type)));
    let (was, is) = was.zip(is)?;
    Some(Verdict::unless(is.start <= was.start && was.end <= is.end))
}

/// Compares the C++ types that a part's getters return.
fn accessor(both: Both<Part>, of_constraint: Verdict, label: &str, details: &mut Details) {
    let ([old, new], [was, is]) = (both, both.map(|it| by_value(it.cpp_type)));
    if old.is_typed() {
        // A `TypedValue` gives its type as that class. Where the constraint refuses more, the new
        // class is likely a subclass.
        let is_typed_value = !old.is_variadic() && !new.is_variadic() && was != "Type";
        let impact =
            if of_constraint == Verdict::Harmless { Impact::CPP } else { Impact::CPP.unsure() };
        if is_typed_value && !converts(&is, &was) {
            details.changed("class", label, [&was, &is], impact);
        }
    } else if was != is {
        let impact = Impact::CPP | Impact::BINDINGS.unsure() | Impact::PATTERNS.unsure();
        details.changed("class", label, [&was, &is], impact);
    } else if old.presence == new.presence {
        let [was, is] = both.map(|it| by_value(it.return_type));
        details.changed(
            "getter",
            label,
            [&was, &is],
            Impact::CPP.when(!(is_number(&is) && is_number(&was))),
        );
    }
}
