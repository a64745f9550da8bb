//! What takes the place of a def, a class, a field or a file that the new MLIR lacks. Only what is
//! new there can be a successor.

use std::cell::OnceCell;
use std::path::Path;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Reading;
use super::upstream::{Tree, included};
use crate::diagnostic::{Cause, Diagnostic, Hint, Namespace};
use crate::syntax::global_names;

/// The share of their pairs of letters that two names must have in common.
const LEAST_LIKENESS: f64 = 0.75;
/// What it adds that the new name stands where the old one stood.
const SAME_PLACE: f64 = 0.25;

/// For each name of one MLIR, the name of its file in an `include`.
type Names = IndexMap<(Namespace, String), String>;

#[derive(Default)]
pub(super) struct Successors(OnceCell<[Names; 2]>);

impl Successors {
    /// Puts what the two versions tell before the guesses from one.
    pub fn hint(
        &self,
        mut fault: Diagnostic,
        trees: &[Tree; 2],
        both: [&Reading; 2],
    ) -> Diagnostic {
        let names = || self.0.get_or_init(|| trees.each_ref().map(names_in));
        let (name, successor) = match fault.cause().cloned() {
            _ if fault.fixes().any(|fix| fix.is_safe) => return fault,
            Some(Cause::Undefined(space, name)) => (name.clone(), of_name(names(), (space, name))),
            Some(Cause::MissingInclude(name)) => (name.clone(), of_file(names(), &name)),
            Some(Cause::NoField { name, classes, .. }) => {
                (name.clone(), of_field(&name, &classes, both))
            }
            _ => return fault,
        };
        if let Some(successor) = successor {
            let text = format!("its likely successor is `{successor}`");
            fault.hints_mut().retain(|hint| !hint.suggests(successor));
            fault.hints_mut().insert(0, Hint::replacing(&name, successor, text));
        }
        fault
    }
}

fn names_in(tree: &Tree) -> Names {
    let all = tree.texts().iter().flat_map(|(path, text)| {
        global_names(text)
            .into_iter()
            .map(|(space, name)| ((space, name.to_owned()), included(path)))
    });
    all.collect()
}

fn of_name([old, new]: &[Names; 2], key: (Namespace, String)) -> Option<&str> {
    let file = old.get(&key).filter(|_| !new.contains_key(&key))?;
    let added = new.iter().filter(|(it, _)| it.0 == key.0 && !old.contains_key(*it));
    likest(&key.1, added.map(|((_, name), its_file)| (name.as_str(), its_file == file)))
}

/// The file that has most of what the old one defined, or else a new one with a like name.
fn of_file<'n>([old, new]: &'n [Names; 2], name: &str) -> Option<&'n str> {
    let files = FxHashSet::from_iter(old.values().map(String::as_str));
    let mut heirs = IndexMap::<&str, usize>::new();
    for (key, _) in old.iter().filter(|(_, file)| *file == name) {
        new.get(key).into_iter().for_each(|file| *heirs.entry(file).or_default() += 1);
    }
    let by_name = || {
        let (name, added) =
            (Path::new(name), new.values().filter(|it| !files.contains(it.as_str())));
        let added =
            added.filter_map(|file| Some((Path::new(file).file_stem()?.to_str()?, file.as_str())));
        let added = IndexMap::<_, _>::from_iter(added);
        let candidates =
            added.iter().map(|(&stem, file)| (stem, Path::new(file).parent() == name.parent()));
        Some(added[likest(name.file_stem()?.to_str()?, candidates)?])
    };
    let heir = heirs.into_iter().max_by_key(|&(_, count)| count).map(|(file, _)| file);
    heir.or_else(by_name).filter(|_| files.contains(name))
}

/// `classes` are those of the record that lacks the field.
fn of_field<'r>(name: &str, classes: &[String], both: [&'r Reading; 2]) -> Option<&'r str> {
    let (was, is) = classes.iter().find_map(|class| {
        let [was, is] = both.map(|side| side.roots.iter().find_map(|it| it.class(class)));
        was.filter(|it| it.field(name).is_some()).zip(is)
    })?;
    let added = is.fields().map(|it| it.name()).filter(|it| was.field(it).is_none());
    likest(name, added.map(|it| (it, true)))
}

/// Each candidate comes with whether it stands where the old name stood.
pub(super) fn likest<'c>(
    name: &str,
    candidates: impl Iterator<Item = (&'c str, bool)>,
) -> Option<&'c str> {
    let name = name.to_lowercase();
    let scored = candidates.map(|(candidate, is_near)| {
        let likeness = strsim::sorensen_dice(&name, &candidate.to_lowercase());
        (likeness + if is_near { SAME_PLACE } else { 0.0 }, candidate)
    });
    let close = scored.filter(|(score, _)| *score >= LEAST_LIKENESS);
    close.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, candidate)| candidate)
}
