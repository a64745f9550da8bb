//! What takes the place of a def, a class, a field or a file that the new MLIR lacks. Only what is
//! new there can be a successor.

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Mlir, Reading};
use crate::diagnostic::{Cause, Diagnostic, Hint, Namespace};
use crate::loader::Loader;
use crate::project::Project;
use crate::records::Record;
use crate::syntax::global_names;

/// The share of their pairs of letters that two names must have in common.
const LEAST_LIKENESS: f64 = 0.75;
/// What it adds that the file of the old name has the new one.
const SAME_FILE: f64 = 0.25;

/// For each name of one MLIR, the name of its file in an `include`.
type Names = IndexMap<(Namespace, String), String>;

pub(super) struct Successors {
    loader: Loader,
    sides: [Mlir; 2],
    names: OnceCell<[Names; 2]>,
}

impl Successors {
    pub fn new(loader: &Loader, sides: [&Mlir; 2]) -> Self {
        Successors { loader: loader.clone(), sides: sides.map(Mlir::clone), names: OnceCell::new() }
    }

    /// Puts what the two versions tell in the place of the guesses from one.
    pub fn hint(&self, mut fault: Diagnostic, readings: [&Reading; 2]) -> Diagnostic {
        let (name, successor) = match fault.cause() {
            _ if fault.fixes().any(|fix| fix.is_safe) => return fault,
            Some(Cause::Undefined(space, name)) => (name, self.of_name(*space, name)),
            Some(Cause::MissingInclude(name)) => (name, self.of_file(name)),
            Some(Cause::NoField { name, is_set: true, .. }) => (name, of_field(name, readings)),
            _ => return fault,
        };
        let new = self.sides[1].name();
        let hint = match successor {
            None => return fault,
            Some(None) => {
                format!("{new} no longer has `{name}`, and nothing new is like it").into()
            }
            Some(Some(it)) => Hint::replacing(name, it, format!("its likely successor is `{it}`")),
        };
        *fault.hints_mut() = vec![hint];
        fault
    }

    fn names(&self) -> &[Names; 2] {
        let of_side = |side: &Mlir| {
            let (top, mut names) = (side.include_dir(), Names::new());
            for file in Project::open(&self.loader, top.join("mlir")).files() {
                let included = file.strip_prefix(top).unwrap_or(file).to_string_lossy();
                let (text, included) = (self.loader.read_text(file), included.replace('\\', "/"));
                for (space, name) in global_names(&text.unwrap_or_default()) {
                    names.insert((space, name.to_owned()), included.clone());
                }
            }
            names
        };
        self.names.get_or_init(|| self.sides.each_ref().map(of_side))
    }

    /// The outer `None` is for a name that MLIR has not lost. So it is for files and fields.
    fn of_name(&self, space: Namespace, name: &str) -> Option<Option<&str>> {
        let ([old, new], key) = (self.names(), (space, name.to_owned()));
        let file = old.get(&key).filter(|_| !new.contains_key(&key))?;
        let added = new.iter().filter(|(key, _)| key.0 == space && !old.contains_key(*key));
        Some(likest(name, added.map(|((_, it), its_file)| (it.as_str(), its_file == file))))
    }

    /// The file that has most of what the old one defined, or else a new one with a like name.
    fn of_file(&self, name: &str) -> Option<Option<&str>> {
        let [old, new] = self.names();
        let files = FxHashSet::from_iter(old.values().map(String::as_str));
        let mut heirs = IndexMap::<&str, usize>::new();
        for (key, _) in old.iter().filter(|(_, file)| *file == name) {
            new.get(key).into_iter().for_each(|file| *heirs.entry(file).or_default() += 1);
        }
        let heir = heirs.into_iter().max_by_key(|&(_, count)| count).map(|(file, _)| file);
        let added = new.values().map(String::as_str).filter(|it| !files.contains(it));
        let likest = || {
            let base = |path: &str| path.rsplit('/').next().unwrap_or_default().replace(".td", "");
            let added = IndexMap::<_, _>::from_iter(added.map(|file| (base(file), file)));
            Some(added[likest(&base(name), added.keys().map(|it| (it.as_str(), false)))?])
        };
        files.contains(name).then(|| heir.or_else(likest))
    }
}

fn of_field<'r>(name: &str, [old, new]: [&'r Reading; 2]) -> Option<Option<&'r str>> {
    let declares = |class: &Record| {
        let inherits = || class.superclasses().any(|it| it.field(name).is_some());
        class.field(name).is_some() && !inherits() && !old.owns(&class.location())
    };
    let classes = old.roots.iter().flat_map(|records| records.classes()).filter(declares);
    let mut pairs = classes.filter_map(|was| {
        let is = new.roots.iter().find_map(|records| records.class(was.name()))?;
        is.field(name).is_none().then_some((was, is))
    });
    let (was, is) = pairs.next()?;
    let added = is.fields().map(|it| it.name()).filter(|it| was.field(it).is_none());
    Some(likest(name, added.map(|it| (it, true))))
}

/// Each candidate comes with whether it stands where the old name stood.
pub(super) fn likest<'c>(
    name: &str,
    candidates: impl IntoIterator<Item = (&'c str, bool)>,
) -> Option<&'c str> {
    let name = name.to_lowercase();
    let scored = candidates.into_iter().map(|(candidate, is_near)| {
        let likeness = strsim::sorensen_dice(&name, &candidate.to_lowercase());
        (likeness + if is_near { SAME_FILE } else { 0.0 }, candidate)
    });
    let close = scored.filter(|(score, _)| *score >= LEAST_LIKENESS);
    close.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, candidate)| candidate)
}
