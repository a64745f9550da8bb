//! Chooses and pairs the interfaces and the passes of two sides. They belong to no dialect.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::details::{Details, pair, unrooted};
use super::methods::Context;
use super::successor::{agreement, likeness};
use super::{Change, Diff, Impact, Side, Status, interfaces, passes};
use crate::document::{Document, Interface, Pass};
use crate::order::Order;

/// An interface or a pass.
struct Entry<'a, T> {
    thing: &'a T,
    name: &'a str,
    def: &'a str,
    file: &'a str,
    /// Its summary or description.
    about: &'a str,
    /// The names of its methods or options.
    members: FxHashSet<&'a str>,
}

/// What differs between interfaces and passes.
struct Rules<'a, T> {
    kind: &'static str,
    entries: fn(&Document) -> Option<Vec<Entry<'_, T>>>,
    /// Whom its removal breaks, and whom a new name.
    impacts: [Impact; 2],
    compare: &'a dyn Fn([&T; 2], &mut Details),
}

/// The def and the file of each interface and pass.
pub(super) fn defs(document: &Document) -> impl Iterator<Item = (&str, &str)> {
    let interfaces = document.interfaces.iter().flatten().map(|it| (&*it.def, &*it.location.file));
    interfaces.chain(document.passes.iter().flatten().map(|it| (&*it.def, &*it.location.file)))
}

fn interface_entries(document: &Document) -> Option<Vec<Entry<'_, Interface>>> {
    let entries = document.interfaces.as_ref()?.iter().map(|thing| Entry {
        thing,
        name: unrooted(&thing.cpp_class),
        def: &thing.def,
        file: &thing.location.file,
        about: &thing.description,
        members: thing.methods.iter().map(|it| &*it.name).collect(),
    });
    Some(entries.collect())
}

fn pass_entries(document: &Document) -> Option<Vec<Entry<'_, Pass>>> {
    let entries = document.passes.as_ref()?.iter().map(|thing| Entry {
        thing,
        name: if thing.name.is_empty() { &thing.def } else { &thing.name },
        def: &thing.def,
        file: &thing.location.file,
        about: &thing.summary,
        members: thing.options.iter().map(|it| &*it.name).collect(),
    });
    Some(entries.collect())
}

impl Diff {
    pub(super) fn add_interfaces_and_passes(
        &mut self,
        sides: [&Side; 2],
        dialects: &[String],
        context: &Context,
    ) {
        let interfaces = Rules {
            kind: "interface",
            entries: interface_entries,
            impacts: [Impact::CPP | Impact::PATTERNS, Impact::CPP],
            compare: &|both, details| interfaces::compare(both, &context.sides, details),
        };
        self.add(sides, dialects, interfaces);
        let impacts = [Impact::IR | Impact::CPP, Impact::IR];
        self.add(
            sides,
            dialects,
            Rules { kind: "pass", entries: pass_entries, impacts, compare: &passes::compare },
        );

        let [old, new] = sides.map(|it| (it, has_newer_facts(&it.document)));
        let older = [(old, new), (new, old)].into_iter().find(|&((side, one), (_, other))| {
            side.document.passes.is_some() && one.is_none() && other == Some(true)
        });
        self.notes.extend(older.map(|((side, _), _)| {
            format!(
                "`{}` is from an earlier tdr, so extra class declarations, the methods of types and \
                 attributes, and the anchors and option values of passes are not compared",
                side.path.display()
            )
        }));
    }

    fn add<T>(&mut self, sides: [&Side; 2], dialects: &[String], rules: Rules<T>) {
        let [Some(old), Some(new)] = sides.map(|it| (rules.entries)(&it.document)) else { return };
        let [wants_old, wants_new] =
            [0, 1].map(|side| choice(sides[side], sides[1 - side], dialects));
        let def =
            |it: &Entry<T>| if it.def.starts_with("anonymous_") { "" } else { it.def }.to_owned();
        let both_names = |it: &Entry<T>| format!("{} {}", it.name, def(it));
        let mut paired = pair(&old, &new, &[&both_names, &|it| it.name.to_owned(), &def]);
        paired.removed.retain(|it| wants_old(it, false));
        paired.added.retain(|it| wants_new(it, false));

        let change = |entry: &Entry<T>, status, impact: Impact, successor: Option<&str>| Change {
            kind: rules.kind,
            name: entry.name.to_owned(),
            dialect: None,
            status,
            breaking: impact.is_breaking(),
            impact,
            successor: successor.filter(|&it| it != entry.name).map(str::to_owned),
            details: Vec::new(),
        };
        let mut changes = Vec::new();
        let both = std::mem::take(&mut paired.both).into_iter();
        for (old, new) in both.filter(|(old, new)| wants_old(old, true) || wants_new(new, true)) {
            let mut details = Details::default();
            details.changed("name", "", [old.name, new.name], rules.impacts[1]);
            (rules.compare)([old.thing, new.thing], &mut details);
            let found = change(old, Status::Changed, details.impact(), Some(new.name));
            changes.extend(
                (!details.0.is_empty())
                    .then(|| Change { details: Vec::from_iter(details.0), ..found }),
            );
        }
        changes.extend(paired.added.iter().map(|it| change(it, Status::Added, Impact::NONE, None)));
        let guessed = paired.with_renames(resemblance);
        let succeeded = guessed.both.iter().map(|&(old, new)| (old, Some(new.name)));
        for (old, successor) in succeeded.chain(guessed.removed.iter().map(|&it| (it, None))) {
            changes.push(change(old, Status::Removed, rules.impacts[0], successor));
        }
        changes.order_by(|a, b| a.name.cmp(&b.name));
        self.changes.extend(changes);
    }
}

/// Whether a document has any of what older ones leave out, unless it is such an older one.
fn has_newer_facts(document: &Document) -> Option<bool> {
    let defs = || document.types.iter().chain(&*document.attributes).flatten();
    let extra = (document.ops.iter().map(|it| &it.extra_methods))
        .chain(defs().map(|it| &it.extra_methods))
        .chain(document.interfaces.iter().flatten().map(|it| &it.extra_methods))
        .map(|it| Some(!it.as_ref()?.is_empty()));
    let declared = defs().map(|it| Some(!it.declared_methods.as_ref()?.is_empty()));
    let passes = document.passes.iter().flatten().map(|it| {
        let has_values = it.options.iter().any(|it| matches!(*it.values, Some(Some(_))));
        Some(it.anchor.as_ref()?.is_some() || has_values)
    });
    extra.chain(declared).chain(passes).try_fold(false, |has_any, it| Some(it? || has_any))
}

fn resemblance<T>(old: &Entry<T>, new: &Entry<T>) -> f64 {
    // What most names have in common says nothing.
    let [one, other] = [old.name, new.name].map(|name| {
        let name = name.rsplit("::").next().unwrap_or(name).trim_start_matches("convert-");
        name.trim_end_matches("Interface").trim_end_matches("Op")
    });
    let shared = old.members.intersection(&new.members).count();
    let most = old.members.len().max(new.members.len()).max(2);
    likeness(one, other) - 0.1 + 0.7 * shared as f64 / most as f64 + agreement(old.about, new.about)
}

/// Tells whether an entry of `side` is compared, given whether the other side has it too.
fn choice<'a, T>(
    side: &'a Side,
    other: &'a Side,
    dialects: &'a [String],
) -> impl Fn(&Entry<T>, bool) -> bool {
    let own = side.own.as_ref().or(other.own.as_ref());
    let compared = side.document.dialects.iter().filter(|it| match dialects {
        [] => own.is_none_or(|own| own.dialects.contains(&it.name) || own.defs.contains(&it.def)),
        chosen => chosen.contains(&it.name),
    });
    let mut namespaces = FxHashSet::from_iter(compared.map(|it| unrooted(&it.cpp_namespace)));
    namespaces.remove("mlir");
    // Saved JSON does not tell what its input only included. What the other side lacks has gone
    // for good if that side still reads its file, and else may only have lost an `include`.
    let file_name = |file: &'a str| Path::new(file).file_name();
    let other_files = defs(&other.document)
        .filter(|(def, _)| other.own.as_ref().is_none_or(|own| own.defs.contains(*def)))
        .map(|(_, file)| file)
        .chain(other.document.dialects.iter().map(|it| &*it.location.file))
        .chain(other.document.ops.iter().map(|it| &*it.location.file));
    let other_files = FxHashSet::from_iter(other_files.map(file_name));
    let passes = FxHashSet::from_iter(side.document.passes.iter().flatten().map(|it| &*it.def));
    move |entry, is_on_both| {
        let is_own = match &side.own {
            Some(own) => own.defs.contains(entry.def),
            None if is_on_both => other.own.is_none(),
            None => {
                side.document.dialects.is_empty()
                    || passes.contains(entry.def)
                    || other_files.contains(&Path::new(entry.file).file_name())
            }
        };
        is_own && dialects.is_empty()
            || entry.name.rsplit_once("::").is_some_and(|(within, _)| namespaces.contains(within))
    }
}
