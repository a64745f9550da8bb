//! Compares the hand-written C++ methods of an op, a type or an attribute: those that others call,
//! and those that its author must define for its interfaces.

use std::cell::LazyCell;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::details::{Details, text, unrooted};
use super::function::{self, Duty, Function, Overloads, paired};
use super::interfaces::Interfaces;
use super::item::Thing;
use super::{Impact, Verdict};
use crate::document::{
    AttrOrTypeDef, DeclaredMethod, Document, ExtraMethod, Newer, Op, Trait, TraitKind,
};
use crate::ods::text::naming::upper_camel;

/// The class of an op, a type or an attribute.
struct Class<'a> {
    traits: &'a [Trait],
    declared: &'a [DeclaredMethod],
    extra: &'a Newer<Vec<ExtraMethod>>,
    /// The names that ODS makes accessors for.
    parts: Vec<&'a str>,
    is_op: bool,
    infers_types: bool,
    /// Whether a trait of C++ gives it `getType`.
    has_one_result: bool,
}

/// The interfaces of both sides, and how the methods of each have changed.
pub(super) struct Context<'a> {
    pub sides: [Interfaces<'a>; 2],
    /// Each method that is new or differs, with what it was.
    changes: FxHashMap<&'a str, Vec<(Option<Function<'a>>, Function<'a>)>>,
}

impl<'a> Class<'a> {
    fn of_op(it: &'a Op) -> Self {
        let parts = (it.arguments.iter().map(|it| &*it.name))
            .chain(it.attributes.iter().map(|it| &*it.name))
            .chain(it.results.iter().map(|it| &*it.name))
            .chain(it.regions.iter().chain(&it.successors).map(|it| &*it.name));
        let (traits, declared, extra) = (&it.traits, &it.declared_methods, &it.extra_methods);
        Class {
            traits,
            declared,
            extra,
            parts: parts.collect(),
            is_op: true,
            infers_types: it.result_types_known,
            has_one_result: it.results.len() == 1,
        }
    }

    fn of_def(it: &'a AttrOrTypeDef) -> Self {
        Class {
            traits: &it.traits,
            declared: it.declared_methods.as_deref().unwrap_or_default(),
            extra: &it.extra_methods,
            parts: it.parameters.iter().map(|it| &*it.name).collect(),
            is_op: false,
            infers_types: false,
            has_one_result: false,
        }
    }

    /// Each interface, and the list of traits that brings it, if any.
    fn interfaces(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let interfaces = self.traits.iter().filter(|it| it.kind == TraitKind::Interface);
        interfaces
            .map(|it| (unrooted(text(&it.cpp_name)).trim_end_matches("::Trait"), text(&it.through)))
    }

    /// The names of the methods that ODS defines.
    fn generated(&self) -> FxHashSet<String> {
        let accessors = self.parts.iter().map(|it| upper_camel(it)).flat_map(|part| {
            [("get", ""), ("set", ""), ("get", "Attr"), ("set", "Attr"), ("get", "Mutable")]
                .map(|(verb, suffix)| format!("{verb}{part}{suffix}"))
        });
        accessors.chain(self.infers_types.then(|| "inferReturnTypes".to_owned())).collect()
    }
}

impl<'a> Context<'a> {
    pub fn new(documents: [&'a Document; 2]) -> Self {
        let sides = documents.map(Interfaces::of);
        let changes = |name: &'a str| {
            let old = Vec::from_iter(sides[0].functions(name)?.cloned());
            let new = Vec::from_iter(sides[1].functions(name)?.cloned());
            let methods = paired(&old, &new);
            let changed = (methods.both.into_iter())
                .filter(|(old, new)| !old.is_spelled_as(new) || old.duty != new.duty)
                .map(|(old, new)| (Some(old.clone()), new.clone()));
            Some((
                name,
                changed.chain(methods.added.into_iter().map(|it| (None, it.clone()))).collect(),
            ))
        };
        let changes = sides[1].names().filter_map(changes).collect();
        Context { sides, changes }
    }
}

pub(super) fn compare(both: [Thing; 2], context: &Context, details: &mut Details) {
    let both = match both {
        [Thing::Op(old), Thing::Op(new)] => [old, new].map(Class::of_op),
        [Thing::AttrOrType(old), Thing::AttrOrType(new)] => [old, new].map(Class::of_def),
        _ => return,
    };
    // Most defs are the same on both sides, and so are their interfaces.
    let is_changed = |(name, _)| context.changes.get(name).is_some_and(|all| !all.is_empty());
    let [old, new] = both.each_ref().map(|it| (it.declared, it.extra));
    if old == new && !both[1].interfaces().any(is_changed) {
        return;
    }
    let extra = both.each_ref().map(|it| Vec::from_iter(Function::extra(it.extra)));
    let declared =
        both.each_ref().map(|it| Vec::from_iter(it.declared.iter().map(Function::of_declared)));
    let members = [0, 1].map(|side| Overloads::of(extra[side].iter().chain(&declared[side])));
    let generated = both.each_ref().map(Class::generated);
    let comparison = Comparison { both: &both, context, members, generated };
    // An older document tells only what an op declares.
    let is_complete = both.iter().all(|it| it.extra.is_some());
    if is_complete {
        comparison.called(&extra, details);
        comparison.undeclared(&Overloads::of(&declared[1]), details);
    }
    if is_complete || both[0].is_op {
        comparison.declared(&declared, details);
    }
}

struct Comparison<'c, 'a> {
    both: &'c [Class<'a>; 2],
    context: &'c Context<'a>,
    /// What each class declares itself, either way.
    members: [Overloads<'c, 'a>; 2],
    generated: [FxHashSet<String>; 2],
}

impl<'c, 'a> Comparison<'c, 'a> {
    /// What the new class gets from its interfaces.
    fn inherited(&self) -> Overloads<'c, 'a> {
        let interfaces = self.both[1].interfaces();
        let all = interfaces.filter_map(|(name, _)| self.context.sides[1].functions(name));
        Overloads::of(all.flatten().filter(|it| it.duty != Duty::Required))
    }

    /// The functions of `extraClassDeclaration`, as their callers see them.
    fn called(&self, [old, new]: &[Vec<Function>; 2], details: &mut Details) {
        let (inherited, generated) = (LazyCell::new(|| self.inherited()), &self.generated[1]);
        let calls = |old: &Function| {
            if self.members[1].has(old.name) {
                return self.members[1].taking_calls_of(old);
            }
            let impact = inherited.taking_calls_of(old);
            let is_given = old.name == "getType" && self.both[1].has_one_result;
            if is_given || generated.contains(old.name) || self.gained_a_base() {
                impact.unsure()
            } else {
                impact
            }
        };
        let methods = paired(old, new);
        for (old, new) in methods.both.into_iter().filter(|(old, new)| old.differs_from(new)) {
            function::compare(old, new, calls(old), details);
        }
        for old in methods.removed.into_iter().filter(|it| calls(it).is_breaking()) {
            details.removed("method", old.name, &old.written(), calls(old));
        }
        for new in methods.added.into_iter().filter(|it| self.members[0].spelled_as(it).is_none()) {
            details.added("method", new.name, &new.written(), Impact::NONE);
        }
    }

    /// The methods of a native trait are written in C++.
    fn gained_a_base(&self) -> bool {
        let [old, new] = self.both.each_ref().map(|it| {
            let native = it.traits.iter().filter(|it| it.kind == TraitKind::Native);
            FxHashSet::from_iter(native.map(|it| &it.cpp_name))
        });
        !new.is_subset(&old)
    }

    /// What `DeclareOpInterfaceMethods` and its kin declare. An author who edits the def's own
    /// traits edits its C++ too, so only a change that comes from elsewhere is a break.
    fn declared(&self, [old, new]: &[Vec<Function>; 2], details: &mut Details) {
        let [before, after] =
            self.both.each_ref().map(|it| FxHashMap::<_, _>::from_iter(it.interfaces()));
        let impact = |side: usize, method: &Function| {
            let interface = unrooted(method.interface);
            let Some((was, is)) = before.get(interface).zip(after.get(interface)) else {
                return Impact::NONE;
            };
            let find = |side: usize| {
                let mut all = self.context.sides[side].functions(interface)?;
                all.find(|it| it.is_spelled_as(method)).map(|it| it.duty)
            };
            // A method with a default is declared only if the def asks for it by name.
            let is_newly_asked =
                side == 1 && find(1) == Some(Duty::Optional) && !self.members[0].has(method.name);
            Impact::CPP.when(
                find(side) != find(1 - side) && !is_newly_asked || !was.is_empty() && was == is,
            )
        };
        // Without the key `is_defined`, a trait may define the method.
        let gravest = if self.both[1].extra.is_some() { Verdict::Breaks } else { Verdict::Unknown };
        let impact = |side, method: &Function| impact(side, method).at_most(gravest);
        let is_by_hand = |it: &Function, side: usize| {
            it.duty == Duty::Required && !self.generated[side].contains(it.name)
        };
        let methods = paired(old, new);
        for (old, new) in methods.both {
            if !old.is_spelled_as(new) && is_by_hand(new, 1) {
                details.changed(
                    "definition",
                    old.name,
                    [&old.written(), &new.written()],
                    impact(0, old),
                );
            }
        }
        let is_alone = |it: &Function, other: usize| {
            self.members[other].spelled_as(it).is_none() && is_by_hand(it, 1 - other)
        };
        for old in methods.removed.into_iter().filter(|it| is_alone(it, 1)) {
            details.removed("definition", old.name, &old.written(), impact(0, old));
        }
        for new in methods.added.into_iter().filter(|it| is_alone(it, 0)) {
            details.added("definition", new.name, &new.written(), impact(1, new));
        }
    }

    /// The changed methods of interfaces that the class must declare itself, or has done so.
    fn undeclared(&self, declared: &Overloads, details: &mut Details) {
        let [before, after] =
            self.both.each_ref().map(|it| IndexSet::<_>::from_iter(it.interfaces().map(|it| it.0)));
        let changes = before.intersection(&after).filter_map(|it| self.context.changes.get(it));
        let (inherited, generated) = (LazyCell::new(|| self.inherited()), &self.generated[1]);
        for (old, new) in changes.flatten().filter(|(_, new)| new.duty != Duty::None) {
            let calls = self.members[1].taking_calls_of(new);
            if declared.has(new.name) || !calls.is_breaking() {
                continue;
            }
            let stale = old.as_ref().and_then(|old| {
                let mut all = self.members[1].named(old.name);
                all.find(|it| !old.calls_going_to(it).is_breaking())
            });
            if let Some(stale) = stale {
                details.changed(
                    "definition",
                    stale.name,
                    [&stale.written(), &new.written()],
                    calls,
                );
            } else if new.duty == Duty::Required
                && !(self.members[1].has(new.name)
                    || inherited.has(new.name)
                    || generated.contains(new.name))
                && old.as_ref().is_none_or(|old| old.duty != new.duty || old.name != new.name)
                && !self.gained_a_base()
            {
                // A native trait may have it. A new one most likely came for this purpose.
                details.added("definition", new.name, &new.written(), Impact::CPP.unsure());
            }
        }
    }
}
