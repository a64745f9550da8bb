//! Pairs the items of the old side with those of the new one, and notes what could not be compared.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::catalog::Catalog;
use super::context::Context;
use super::details::{Details, pair};
use super::item::{Item, Kind};
use super::scope::Scope;
use super::side::Stray;
use super::{Change, Detail, Diff, Impact, Side, Status, dialectless, methods, successor, things};
use crate::diagnostic::{Diagnostic, Error, did_you_mean};
use crate::order::Order;

impl Diff {
    /// Compares these dialects, or if there are none, all that a side does not merely include.
    ///
    /// The error names a dialect that neither side has, or a file of a folder that gave things on
    /// one side and does not evaluate on the other.
    pub fn new(old: &Side, new: &Side, dialects: &[String]) -> Result<Self, Error> {
        let mut diff = Diff::default();
        check_dialects([old, new], dialects)?;
        check_strays(old, new)?;
        check_strays(new, old)?;
        diff.note_strays(old, new);
        let scopes = [(old, new), (new, old)].map(|(side, other)| Scope { side, other, dialects });
        let catalogs = [old, new].map(|side| Catalog::new(&side.document));
        let sides = Context::new(catalogs.each_ref(), things::parameters_and_format);
        let context = methods::Context::new([&old.document, &new.document]);
        let mut left_out = BTreeSet::new();
        for kind in Kind::ALL {
            let is_known = [old, new].iter().all(|side| kind.is_listed_in(&side.document));
            let [old, new] = scopes.each_ref().map(|scope| scope.items(kind));
            let both_names = |it: &Item| format!("{} {}", it.name, it.stable_def());
            let class = |it: &Item| it.thing.cpp_class().to_owned();
            let def_in_dialect = |it: &Item| match it.stable_def() {
                "" => String::new(),
                def => format!("{} {def}", it.dialect),
            };
            let paired =
                pair(&old, &new, &[&both_names, &|it| it.name.clone(), &def_in_dialect, &class]);

            let both = paired.both.iter().map(|&(old, new)| (old, Some(new), Status::Changed));
            let removed = paired.removed.iter().map(|&it| (it, None, Status::Removed));
            let added = paired.added.iter().map(|&it| (it, None, Status::Added));
            let successors = successor::of_things(&paired);
            let mut changes = Vec::new();
            for (item, partner, status) in both.chain(removed.chain(added).filter(|_| is_known)) {
                let is_wanted = item.is_wanted || partner.is_some_and(|it| it.is_wanted);
                let found = change(kind, item, partner, status, &sides, &context);
                if is_wanted {
                    let guess =
                        successors.get(&*item.name).copied().filter(|_| status == Status::Removed);
                    let successor = partner.map(|it| &*it.name).or(guess);
                    let successor = successor.filter(|it| *it != item.name).map(str::to_owned);
                    changes.extend(found.map(|change| Change { successor, ..change }));
                } else if found.is_some() && kind != Kind::Enum && dialects.is_empty() {
                    left_out.insert(item.dialect);
                }
            }
            changes.order_by(|a, b| a.name.cmp(&b.name));
            diff.changes.extend(changes);
        }
        successor::of_dialects(&mut diff.changes);
        diff.add_interfaces_and_passes([old, new], dialects, &context);
        let left_out = Vec::from_iter(left_out).join(", ");
        if !left_out.is_empty() {
            diff.notes
                .push(format!("changes in what is only included are left out, of: {left_out}"));
        }
        let is_older = |side: &&Side| !Kind::ALL.iter().all(|it| it.is_listed_in(&side.document));
        if let Some(side) = [old, new].into_iter().find(is_older) {
            diff.notes.push(format!(
                "`{}` lists only ops, so types, attributes, interfaces, passes, methods, effects, \
                 hooks and the enums that no op uses are not compared",
                side.path.display()
            ));
        }
        diff.note_lost_bytes(old, |it| &it.old);
        diff.note_lost_bytes(new, |it| &it.new);
        Ok(diff)
    }

    /// A text that was only saved in another encoding would pass for a change.
    fn note_lost_bytes(&mut self, side: &Side, text: fn(&Detail) -> &Option<String>) {
        let is_damaged = |it: &Detail| text(it).iter().any(|text| text.contains('\u{fffd}'));
        if let Some(change) = self.changes.iter().find(|it| it.details.iter().any(is_damaged)) {
            self.notes.push(format!(
                "`{}` has bytes that are not valid UTF-8, as in `{}`; save it as UTF-8",
                side.path.display(),
                change.name
            ));
        }
    }

    /// Names each stray that the two sides do not have alike.
    fn note_strays(&mut self, old: &Side, new: &Side) {
        let [old, new] = [old, new]
            .map(|side| side.strays.iter().map(|it| (&it.path, &it.text)).collect::<IndexSet<_>>());
        let paths: IndexSet<_> = old.symmetric_difference(&new).map(|(path, _)| path).collect();
        self.notes.extend(paths.iter().map(|path| {
            let path = path.display();
            format!("`{path}` is left out: it does not evaluate, and no root includes it")
        }));
    }
}

/// Fails if the other side has something from a stray of this side that this side lacks.
fn check_strays(side: &Side, other: &Side) -> Result<(), Error> {
    let mut files = FxHashSet::default();
    for kind in Kind::ALL.into_iter().filter(|_| !side.strays.is_empty()) {
        let kept = FxHashSet::from_iter(kind.items(&side.document).iter().map(|it| it.def));
        let lost = kind.items(&other.document).into_iter().filter(|it| !kept.contains(it.def));
        files.extend(lost.map(|it| Path::new(it.file)));
    }
    if !side.strays.is_empty() {
        let kept = FxHashSet::from_iter(dialectless::defs(&side.document).map(|(def, _)| def));
        let lost = dialectless::defs(&other.document).filter(|(def, _)| !kept.contains(def));
        files.extend(lost.map(|(_, file)| Path::new(file)));
    }
    // A stray's path is relative to its folder, so it is the end of the other side's path.
    let endings = files
        .into_iter()
        .flat_map(|file| file.ancestors().filter_map(move |folder| file.strip_prefix(folder).ok()));
    let endings = FxHashSet::from_iter(endings);
    let at_fault = side.strays.iter().filter(|it| endings.contains(it.path.as_path()));
    Error::if_any(at_fault.flat_map(|Stray { error, .. }| error.diagnostics()).cloned().collect())
}

fn change(
    kind: Kind,
    item: &Item,
    new: Option<&Item>,
    status: Status,
    sides: &Context,
    context: &methods::Context,
) -> Option<Change> {
    let mut details = Details::default();
    if let Some(new) = new {
        details.changed("name", "", [&item.name, &new.name], item.of_name());
        if !item.stable_def().is_empty() && !new.def.is_empty() {
            details.changed("def", "", [item.def, new.def], Impact::PATTERNS);
        }
        things::compare([item.thing, new.thing], sides, &mut details);
        methods::compare([item.thing, new.thing], context, &mut details);
        if details.0.is_empty() {
            return None;
        }
    }
    let of_removal = item.of_name() | Impact::CPP | Impact::PATTERNS;
    let impact = details.impact() | of_removal.when(status == Status::Removed);
    Some(Change {
        kind: kind.word(),
        name: item.name.clone(),
        dialect: (!matches!(kind, Kind::Dialect | Kind::Enum)).then(|| item.dialect.to_owned()),
        status,
        breaking: impact.is_breaking(),
        impact,
        successor: None,
        details: details.0.into_iter().collect(),
    })
}

fn check_dialects(sides: [&Side; 2], dialects: &[String]) -> Result<(), Diagnostic> {
    let all = || sides.iter().flat_map(|it| &it.document.dialects).map(|it| it.name.as_str());
    dialects.iter().find(|name| all().all(|it| it != *name)).map_or(Ok(()), |name| {
        let error = Diagnostic::error(format!("neither side has a dialect `{name}`"));
        Err(error.with_hints(did_you_mean(name, all())))
    })
}
