//! Which things of two sides are compared, and which of them are the same thing.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::details::{Details, Json, pair};
use super::side::Stray;
use super::{Change, Detail, Diff, Side, Status, items};
use crate::diagnostic::did_you_mean;
use crate::{Diagnostic, Error};

/// The list of the document that holds each kind of thing.
const KINDS: [(&str, &str); 5] = [
    ("dialect", "dialects"),
    ("op", "ops"),
    ("type", "types"),
    ("attribute", "attributes"),
    ("enum", "enums"),
];

struct Item<'a> {
    name: String,
    json: &'a Value,
    /// Empty for an enum.
    dialect: &'a str,
    /// Whether its side asks for it to be compared.
    is_wanted: bool,
}

impl Diff {
    /// Compares these dialects, or if there are none, all that a side does not merely include.
    ///
    /// The error names a dialect that neither side has, or a file of a folder that gave things on
    /// one side and does not evaluate on the other.
    pub fn new(old: &Side, new: &Side, dialects: &[String]) -> Result<Self, Error> {
        let mut diff = Diff::default();
        check_dialects([old, new], dialects)?;
        diff.note_strays(old, new)?;
        diff.note_strays(new, old)?;
        let scopes = [(old, new), (new, old)].map(|(side, other)| Scope { side, other, dialects });
        let type_defs = new.document.list("types").iter().map(|it| it.text("def")).collect();
        let mut left_out = BTreeSet::new();
        for (kind, list) in KINDS {
            let is_known = [old, new].iter().all(|side| side.document[list].is_array());
            let [old, new] = scopes.each_ref().map(|scope| scope.items(kind, list));
            let both_names = |it: &Item| format!("{} {}", it.name, def(it));
            let class = |it: &Item| it.json.text("cpp_class").to_owned();
            let def_in_dialect = |it: &Item| match def(it) {
                "" => String::new(),
                def => format!("{} {def}", it.dialect),
            };
            let paired =
                pair(&old, &new, &[&both_names, &|it| it.name.clone(), &def_in_dialect, &class]);

            let both = paired.both.iter().map(|&(old, new)| (old, Some(new), Status::Changed));
            let removed = paired.removed.iter().map(|&it| (it, None, Status::Removed));
            let added = paired.added.iter().map(|&it| (it, None, Status::Added));
            let mut changes = Vec::new();
            for (item, partner, status) in both.chain(removed.chain(added).filter(|_| is_known)) {
                let is_wanted = item.is_wanted || partner.is_some_and(|it| it.is_wanted);
                let found = change(kind, item, partner, status, &type_defs);
                if is_wanted {
                    changes.extend(found);
                } else if found.is_some() && kind != "enum" && dialects.is_empty() {
                    left_out.insert(item.dialect);
                }
            }
            changes.sort_by(|a, b| a.name.cmp(&b.name));
            diff.changes.extend(changes);
        }
        let left_out = Vec::from_iter(left_out).join(", ");
        if !left_out.is_empty() {
            diff.notes
                .push(format!("changes in what is only included are left out, of: {left_out}"));
        }
        let is_older = |side: &&Side| side.document.get("enums").is_none();
        if let Some(side) = [old, new].into_iter().find(is_older) {
            diff.notes.push(format!(
                "`{}` lists only ops, so types, attributes, effects, hooks and the enums that no \
                 op uses are not compared",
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

    fn note_strays(&mut self, side: &Side, other: &Side) -> Result<(), Error> {
        let mut errors = Vec::new();
        for Stray { path, error, .. } in &side.strays {
            let is_from_it = |it: &&Value| Path::new(it["location"].text("file")).ends_with(path);
            let is_lost = |list: &str, item: &Value| {
                side.document.list(list).iter().all(|it| it["def"] != item["def"])
            };
            let has_lost = |&(_, list): &(_, &str)| {
                other.document.list(list).iter().filter(is_from_it).any(|it| is_lost(list, it))
            };
            if KINDS.iter().any(has_lost) {
                errors.extend_from_slice(error.diagnostics());
            }
        }
        Error::if_any(errors)?;
        for Stray { path, text, .. } in &side.strays {
            let is_unchanged = other.strays.iter().any(|it| (&it.path, &it.text) == (path, text));
            let name = format!("`{}`", path.display());
            let note = format!("{name} is left out: it does not evaluate, and no root includes it");
            if !is_unchanged && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        Ok(())
    }
}

fn change(
    kind: &'static str,
    item: &Item,
    new: Option<&Item>,
    status: Status,
    type_defs: &FxHashSet<&str>,
) -> Option<Change> {
    let mut details = Details::default();
    if let Some(new) = new {
        details.changed("name", "", [&item.name, &new.name], true);
        items::compare(kind, [item.json, new.json], type_defs, &mut details);
        if details.0.is_empty() {
            return None;
        }
    }
    Some(Change {
        kind,
        name: item.name.clone(),
        dialect: (!matches!(kind, "dialect" | "enum")).then(|| item.dialect.to_owned()),
        status,
        breaking: status == Status::Removed || details.0.iter().any(|it| it.breaking),
        details: details.0,
    })
}

fn def<'a>(item: &Item<'a>) -> &'a str {
    Some(item.json.text("def")).filter(|def| !def.starts_with("anonymous_")).unwrap_or_default()
}

fn check_dialects(sides: [&Side; 2], dialects: &[String]) -> Result<(), Diagnostic> {
    let all = || sides.iter().flat_map(|it| it.document.list("dialects")).map(|it| it.text("name"));
    dialects.iter().find(|name| all().all(|it| it != *name)).map_or(Ok(()), |name| {
        let error = Diagnostic::error(format!("neither side has a dialect `{name}`"));
        Err(error.with_hints(did_you_mean(name, all())))
    })
}

/// Tells what one side asks to have compared.
struct Scope<'a> {
    side: &'a Side,
    other: &'a Side,
    dialects: &'a [String],
}

impl<'a> Scope<'a> {
    fn items(&self, kind: &str, list: &str) -> Vec<Item<'a>> {
        if kind == "enum" {
            return self.enums();
        }
        let is_wanted = self.test(list);
        let item = |json: &'a Value| {
            let dialect = json.text(if kind == "dialect" { "name" } else { "dialect" });
            let name = match (kind, json.text("mnemonic")) {
                ("dialect" | "op", _) => json.text("name").to_owned(),
                (_, "") => json.text("cpp_class").trim_start_matches("::").to_owned(),
                ("type", mnemonic) => format!("!{dialect}.{mnemonic}"),
                (_, mnemonic) => format!("#{dialect}.{mnemonic}"),
            };
            Item { name, json, dialect, is_wanted: is_wanted(json, dialect) }
        };
        self.side.document.list(list).iter().map(item).collect()
    }

    /// Whether a thing of this list and that dialect is wanted.
    fn test(&self, list: &str) -> impl Fn(&Value, &str) -> bool {
        // Saved JSON holds what its input included too, and only the other side can tell what.
        let (own, is_saved) = (self.side.own.as_ref(), self.side.own.is_none());
        let own = own.or(self.other.own.as_ref());
        let others = |list| self.other.document.list(list).iter().filter(move |_| is_saved);
        let other_defs: FxHashSet<_> = others(list).map(|it| it.text("def")).collect();
        let mut included: FxHashSet<_> = others("dialects").map(|it| it.text("name")).collect();
        for item in KINDS.iter().flat_map(|&(_, list)| others(list)) {
            if own.is_some_and(|own| own.defs.contains(item.text("def"))) {
                included.remove(item["dialect"].as_str().unwrap_or(item.text("name")));
            }
        }
        move |json, dialect| {
            let def = json.text("def");
            if !self.dialects.is_empty() {
                return self.dialects.iter().any(|name| name == dialect);
            }
            own.is_none_or(|own| own.dialects.contains(dialect) || own.defs.contains(def))
                || (is_saved && !other_defs.contains(def) && !included.contains(dialect))
        }
    }

    /// An enum has no dialect. It goes with the ops that use it, and with its namespace's dialect.
    fn enums(&self) -> Vec<Item<'a>> {
        let name = |json: &Value| json.text("cpp_type").trim_start_matches("::").to_owned();
        let wanted = |kind, list| {
            self.items(kind, list).into_iter().filter(|it| it.is_wanted).map(|it| it.json)
        };
        let used_by = |op: &'a Value| {
            let arguments = op.list("attributes").iter().chain(op.list("properties"));
            arguments.map(|it| &it["constraint"]["enum"]).filter(|it| it.is_object())
        };
        let used: FxHashSet<_> = wanted("op", "ops").flat_map(used_by).map(name).collect();
        let namespaces: FxHashSet<_> = wanted("dialect", "dialects")
            .map(|dialect| dialect.text("cpp_namespace").trim_start_matches("::"))
            .filter(|&namespace| namespace != "mlir")
            .collect();
        let (document, is_own) = (&self.side.document, self.test("enums"));
        let of_ops = document.list("ops").iter().flat_map(used_by);
        let mut seen = FxHashSet::default();
        let item = |json: &'a Value| {
            let name = name(json);
            let namespace = name.rsplit_once("::").map(|(namespace, _)| namespace);
            let is_wanted = used.contains(&name)
                || namespace.is_some_and(|it| namespaces.contains(it))
                || (json.get("def").is_some() && is_own(json, ""));
            seen.insert(name.clone()).then_some(Item { name, json, dialect: "", is_wanted })
        };
        document.list("enums").iter().chain(of_ops).filter_map(item).collect()
    }
}
