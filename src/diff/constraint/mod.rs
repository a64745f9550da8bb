//! Whether a new constraint accepts all that an old one did.
//!
//! Both conditions become formulas over a few variables, such as the class of the element type or
//! the rank. A search then looks for values that satisfy the old formula and not the new one.

mod classes;
mod formula;
mod search;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Verdict;
use super::catalog::Catalog;
use super::cpp::unqualified;
use super::details::Both;
use super::part::Part;
use classes::Classes;

/// How far the alternatives of a constraint without a condition are followed.
const DEEPEST: usize = 3;

pub(super) struct Constraints<'a> {
    catalogs: Both<'a, Catalog<'a>>,
    classes: Classes<'a>,
    /// Many parts share one pair of constraints.
    known: RefCell<FxHashMap<[String; 2], Verdict>>,
}

impl<'a> Constraints<'a> {
    pub fn new(catalogs: Both<'a, Catalog<'a>>) -> Self {
        Constraints { catalogs, classes: Classes::new(catalogs), known: RefCell::default() }
    }

    /// Each side's C++ test, if both sides tell it.
    pub fn conditions(&self, keys: [&str; 2]) -> Option<[&'a str; 2]> {
        let of = |side: usize| self.catalogs[side].structure(keys[side])?.condition.as_ref();
        Some([of(0)?.as_deref()?, of(1)?.as_deref()?])
    }

    /// The verdict for IR that the old part's constraint accepts.
    pub fn of_parts(&self, both: Both<Part>) -> Verdict {
        let verdict = self.of_tests(both);
        // Only one type fits now, and the old constraint was not a name for that type.
        let [was, is] = both.map(|it| it.builder_call);
        let is_pinned = || {
            !is.is_empty()
                && unqualified(was) != unqualified(is)
                && both[0].accepts != both[1].accepts
        };
        if verdict == Verdict::Unknown && is_pinned() { Verdict::Breaks } else { verdict }
    }

    /// The verdict for what `ConfinedAttr` adds to each side's base, such as a bound.
    pub fn of_confinements(&self, both: Both<Part>) -> Verdict {
        if !self.catalogs[1].is_confined(both[1]) {
            return Verdict::Harmless;
        }
        let added = |side: usize| {
            let all = self.catalogs[side].wrappers(both[side]);
            let all = Vec::from_iter(all.filter_map(|it| it.condition.as_ref()?.as_deref()));
            Some(all.first()?.replace(all.last()?, "true"))
        };
        match (added(0), added(1)) {
            (Some(was), Some(is)) if both[0].cpp_type == both[1].cpp_type => {
                self.of_conditions([&was, &is])
            }
            // Tests on different classes may mean the same.
            (Some(was), Some(is)) => self.of_conditions([&was, &is]).min(Verdict::Unknown),
            _ => Verdict::Unknown,
        }
    }

    fn of_tests(&self, both: Both<Part>) -> Verdict {
        let [old, new] = both;
        if let Some(conditions) = self.conditions(both.map(|it| it.structure)) {
            return self.of_conditions(conditions);
        }
        if old.constraint == new.constraint && old.accepts == new.accepts {
            return Verdict::Harmless;
        }
        let guess = |side: usize| match &*both[side].constraint {
            "AnyType" | "AnyAttr" | "AnyRegion" | "AnySuccessor" => "true".to_owned(),
            _ => self.guess(side, both[side].structure, both[side].accepts, 0),
        };
        self.of_conditions([&guess(0), &guess(1)])
    }

    pub fn of_conditions(&self, conditions: [&str; 2]) -> Verdict {
        if conditions[0] == conditions[1] {
            return Verdict::Harmless;
        }
        let mut known = self.known.borrow_mut();
        let entry = known.entry(conditions.map(str::to_owned));
        *entry.or_insert_with(|| search::verdict(conditions, &self.classes))
    }

    /// A condition for saved JSON, which may be too old to have one. A constraint that has the same
    /// name and summary on the other side stands in for it.
    fn guess(&self, side: usize, key: &str, summary: &str, depth: usize) -> String {
        let own = self.catalogs[side].structure(key);
        let summary = own.map_or(summary, |it| &it.summary);
        let mut alike =
            [side, 1 - side].into_iter().filter_map(|it| self.catalogs[it].structure(key));
        let told =
            alike.find_map(|it| it.condition.as_ref()?.as_ref().filter(|_| it.summary == summary));
        let parts = |keys: &[String], operator| {
            let each = keys.iter().map(|key| format!("({})", self.guess(side, key, "", depth + 1)));
            Vec::from_iter(each).join(operator)
        };
        match (told, own.filter(|_| depth < DEEPEST)) {
            (Some(condition), _) => condition.clone(),
            (_, Some(it)) if !it.any_of.is_empty() => parts(&it.any_of, "||"),
            (_, Some(it)) if !it.all_of.is_empty() => parts(&it.all_of, "&&"),
            _ => format!("{:?}", [key, summary].concat()),
        }
    }
}
