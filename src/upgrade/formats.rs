//! Attributes and types that take their syntax from a class of MLIR's, which now gives another.
//! No generator complains of that, and yet their old text no longer parses.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mlir, Reading};
use crate::diagnostic::{Diagnostic, Edit, Fix, Hint};
use crate::loader::Loader;
use crate::ods::one_line;
use crate::records::{Record, Records};

pub(super) const FIELD: &str = "assemblyFormat";

/// It asks the old MLIR's classes, and not the project's defs, which may no longer evaluate there.
pub(super) struct OldFormats {
    loader: Loader,
    /// By the name under which they are included.
    files: RefCell<FxHashMap<String, Option<Records>>>,
}

impl OldFormats {
    pub fn new(loader: &Loader, old: &Mlir) -> Self {
        OldFormats { loader: old.pin(loader), files: RefCell::default() }
    }

    pub fn changes(&self, reading: &Reading) -> Vec<Diagnostic> {
        let defs = reading.roots.iter().flat_map(|records| records.defs_of("AttrOrTypeDef"));
        let mut said = FxHashSet::default();
        let changes = defs.filter_map(|def| self.change(def, reading));
        changes.filter(|it| said.insert(it.identity())).collect()
    }

    fn change(&self, def: Record, reading: &Reading) -> Option<Diagnostic> {
        let place = reading.definition(def)?;
        let field = def.field(FIELD)?;
        let class = field.set_by().filter(|class| !reading.owns(&class.location()))?;
        let (old, new) = (self.of_class(class)?, field.value().as_str()?);
        if one_line(&old) == one_line(new) {
            return None;
        }
        let (name, value) = (def.get::<&str>("cppClassName").ok()?, format!("{old:?}"));
        let message =
            format!("the format that `{}` gives changes from {value} to {new:?}", class.name());
        // The project's own class gives the format to all its defs at once.
        let mut classes = def.superclasses();
        let holder = classes.find(|it| it.is_a(class.name()) && reading.owns(&it.location()));
        let edit = match holder {
            None if def.is_anonymous() && place.text().starts_with(class_of(def)?) => {
                let dialect = def.get::<Record>("dialect").ok()?.name();
                let name =
                    format!("{}_{name}", dialect.trim_end_matches("Dialect").trim_end_matches('_'));
                Edit::NameValue { at: place.clone(), name, body: format!("let {FIELD} = {value};") }
            }
            _ => holder.unwrap_or(def).setting(FIELD, &value),
        };
        let holder = holder.map_or(name, Record::name);
        let fix = Fix::safe(format!("Spell out the old format in `{holder}`"), [edit]);
        let hint = format!("to keep the syntax of its IR, write `let {FIELD} = {value};`");
        Some(Diagnostic::error(message).at(place).with_hints([Hint::fixing(hint, fix)]))
    }

    /// The format that the old class of this name gives.
    fn of_class(&self, class: Record) -> Option<String> {
        let name = class.location().included_at()?.text().trim_matches('"').to_owned();
        let mut files = self.files.borrow_mut();
        let old = files.entry(name).or_insert_with_key(|it| self.loader.load_together([it]).ok());
        Some(old.as_ref()?.class(class.name())?.field(FIELD)?.value().as_str()?.to_owned())
    }
}

fn class_of(def: Record<'_>) -> Option<&str> {
    def.direct_superclasses().next().map(Record::name)
}
