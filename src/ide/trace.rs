//! Finds the places that mean one `$name`.
//!
//! To the evaluator such a name is only text, which classes, pastes and operators carry to the ops
//! that use it. So each place that spells it gets a numbered tag, and the root is evaluated again.
//! The places whose tags meet in one op, attribute, type or pattern mean the same.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::spots::{Spot, is_in_name, spot_at, spots};
use super::{Analysis, Place, Workspace};
use crate::diagnostic::Error;
use crate::ods::op::wording::{Usage, Wording, is_scope, wordings};
use crate::ods::pattern::split_suffix;
use crate::project::Root;
use crate::records::Record;
use crate::source::real_path;
use crate::syntax::Single;

/// A tag is this, a number and [`TAG_END`]. It may be part of any name, and has no `_` at which a
/// change to camel case could alter it.
const TAG_START: &str = "9tdr9";
const TAG_END: char = 'z';

pub(super) struct Trace {
    pub name: String,
    /// The position of each is the number in its tag. The first is at the cursor.
    pub spots: IndexMap<Place, Spot>,
    scopes: Vec<Scope>,
    pub roots: IndexSet<Root>,
}

/// A record that has the name.
pub(super) struct Scope {
    /// Its name, if it is a class.
    pub class: Option<String>,
    pub spots: Vec<usize>,
    pub declaration: Option<usize>,
}

/// One place of a `$name`.
pub(crate) struct Occurrence {
    pub place: Place,
    pub is_definition: bool,
}

impl Workspace {
    /// Those in the file alone, which takes one evaluation.
    pub fn dollar_highlights(&mut self, path: &Path, offset: usize) -> Vec<Occurrence> {
        let path = real_path(path);
        let Some(mut trace) = self.start_trace(&path, offset) else { return Vec::new() };
        let root = self.root_for(&path);
        _ = self.extend_trace(&mut trace, root, Some(&path));
        trace.occurrences()
    }

    pub(super) fn dollar_references(&mut self, path: &Path, offset: usize) -> Vec<Occurrence> {
        let Some(mut trace) = self.start_trace(&real_path(path), offset) else { return Vec::new() };
        _ = self.complete_trace(&mut trace, |_| Vec::new());
        trace.occurrences()
    }

    /// Nothing is evaluated yet. The path is real.
    pub(super) fn start_trace(&self, path: &Path, offset: usize) -> Option<Trace> {
        let file = Single::parse(path, self.text(path)?.as_bytes());
        let spot = spot_at(&file, offset)?;
        let (name, range) = (file.text()[spot.range.clone()].to_owned(), spot.range.clone());
        let spots = IndexMap::from([(Place { path: path.into(), range }, spot)]);
        Some(Trace { name, spots, scopes: Vec::new(), roots: IndexSet::new() })
    }

    /// Evaluates each root that reads a place of the name. `more_roots` knows those of no project.
    pub(super) fn complete_trace(
        &mut self,
        trace: &mut Trace,
        more_roots: impl Fn(&Path) -> Vec<Root>,
    ) -> Result<(), Error> {
        let (mut pending, mut searched) =
            (vec![self.root_for(&trace.place(0).path)], BTreeSet::new());
        while !pending.is_empty() {
            pending.drain(..).try_for_each(|root| self.extend_trace(trace, root, None))?;
            for path in trace.linked().0.into_iter().map(|spot| &trace.place(spot).path) {
                if searched.insert(path.clone()) {
                    pending.extend(self.roots_including(path).into_iter().chain(more_roots(path)));
                }
            }
        }
        Ok(())
    }

    /// Tags the places in all files of the root, or in `only` one.
    pub(super) fn extend_trace(
        &mut self,
        trace: &mut Trace,
        root: Root,
        only: Option<&Path>,
    ) -> Result<(), Error> {
        if !trace.roots.insert(root.clone()) {
            return Ok(());
        }
        let plain = self.glance_at(&root)?;
        // In other TableGen, such as LLVM's, a name is followed only within its statement.
        let has_scopes = plain.records().classes_in_order().any(is_scope);
        let home = trace.place(0).path.clone();
        let only = if has_scopes { only } else { Some(home.as_path()) };
        let mut files = IndexMap::<_, _>::from_iter(plain.files());
        files.retain(|path, file| {
            only.is_none_or(|it| it == *path) && file.text.contains(&trace.name)
        });
        let mut texts = Vec::new();
        for (path, file) in files {
            let place = |spot: &Spot| Place { path: path.into(), range: spot.range.clone() };
            let found = spots(&Single::parse(path, file.text.as_bytes()), &trace.name).into_iter();
            let numbers = Vec::from_iter(found.map(|it| trace.spots.insert_full(place(&it), it).0));
            texts.extend((!numbers.is_empty()).then(|| (path, file.text.as_str(), numbers)));
        }
        if !has_scopes {
            return Ok(());
        }
        // A tag may spoil a string that is no name, such as one that `!cond` compares. Then only
        // the strings near a `$name` get one.
        for takes_all_strings in [true, false] {
            let tag = |(path, text, numbers): &(&Path, &str, Vec<usize>)| {
                (PathBuf::from(path), trace.tagged(text, numbers, takes_all_strings))
            };
            let _undo = self.buffers.suppose(&Vec::from_iter(texts.iter().map(tag)));
            let tagged = self.evaluate(&root)?;
            if tagged.errors().count() <= plain.errors().count() || !takes_all_strings {
                let scopes = Vec::from_iter(scopes_of(&tagged).filter_map(|it| trace.scope(it)));
                trace.scopes.extend(scopes);
                break;
            }
        }
        Ok(())
    }
}

fn scopes_of(analysis: &Analysis) -> impl Iterator<Item = Record<'_>> {
    let records = analysis.records();
    records.classes_in_order().chain(records.defs_in_order()).filter(|&record| is_scope(record))
}

impl Trace {
    pub fn place(&self, spot: usize) -> &Place {
        self.spots.get_index(spot).expect("a tag's number is checked when it is read").0
    }

    /// The spots that mean what the first does, and their records. Both are empty if no record has it.
    pub fn linked(&self) -> (IndexSet<usize>, Vec<&Scope>) {
        let mut scopes_by_spot = vec![Vec::new(); self.spots.len()];
        for (index, scope) in self.scopes.iter().enumerate() {
            scope.spots.iter().for_each(|&spot| scopes_by_spot[spot].push(index));
        }
        let mut scopes = IndexSet::<usize>::from_iter(scopes_by_spot[0].iter().copied());
        let (mut spots, mut next) = (IndexSet::new(), 0);
        while let Some(&scope) = scopes.get_index(next) {
            for &spot in self.scopes[scope].spots.iter().filter(|&&spot| spots.insert(spot)) {
                scopes.extend(&scopes_by_spot[spot]);
            }
            next += 1;
        }
        (spots, scopes.into_iter().map(|index| &self.scopes[index]).collect())
    }

    /// The places that mean something to some record.
    pub fn reached(&self) -> FxHashSet<&Place> {
        self.scopes.iter().flat_map(|scope| &scope.spots).map(|&spot| self.place(spot)).collect()
    }

    /// In the order of the text. A `$name` that no record has goes with the others in its statement.
    fn occurrences(&self) -> Vec<Occurrence> {
        let (mut spots, scopes) = self.linked();
        if spots.is_empty() && !self.spots[0].is_bare {
            let (reached, home) = (self.reached(), (&self.place(0).path, self.spots[0].statement));
            let is_near = |(place, spot): (&Place, &Spot)| {
                (&place.path, spot.statement) == home && !spot.is_bare && !reached.contains(place)
            };
            spots.extend(self.spots.iter().zip(0..).filter(|it| is_near(it.0)).map(|it| it.1));
        }
        let declarations = FxHashSet::from_iter(scopes.iter().filter_map(|it| it.declaration));
        spots.sort_by(|&one, &other| self.place(one).cmp(self.place(other)));
        let occurrence = |spot| Occurrence {
            place: self.place(spot).clone(),
            is_definition: declarations.contains(&spot),
        };
        spots.into_iter().map(occurrence).collect()
    }

    /// `numbers` are those of the text's spots, in order.
    fn tagged(&self, text: &str, numbers: &[usize], takes_all_strings: bool) -> String {
        let spots = || numbers.iter().map(|&number| (number, &self.spots[number]));
        let signed =
            FxHashSet::from_iter(spots().filter(|it| !it.1.is_bare).map(|it| it.1.statement));
        let (mut tagged, mut copied) = (String::new(), 0);
        for (number, spot) in
            spots().filter(|it| takes_all_strings || signed.contains(&it.1.statement))
        {
            tagged += &format!("{}{TAG_START}{number}{TAG_END}", &text[copied..spot.range.end]);
            copied = spot.range.end;
        }
        tagged + &text[copied..]
    }

    fn scope(&self, record: Record) -> Option<Scope> {
        let (mut spots, mut declarations) = (Vec::new(), Vec::new());
        for Wording { text, usage, .. } in wordings(record) {
            let text = if usage == Usage::Binding { split_suffix(text).0 } else { text };
            for (at, _) in text.match_indices(TAG_START) {
                let tag = text[at + TAG_START.len()..].split_once(TAG_END);
                let tag =
                    tag.and_then(|(number, after)| Some((number.parse::<usize>().ok()?, after)));
                let Some((spot, after)) = tag.filter(|it| it.0 < self.spots.len()) else {
                    continue;
                };
                let before = text[..at].strip_suffix(&self.name).unwrap_or(" ");
                let is_use = match usage {
                    Usage::Declaration | Usage::Binding => before.is_empty() && after.is_empty(),
                    Usage::Code if before.ends_with('$') => !after.starts_with(is_in_name),
                    Usage::Code => before.ends_with('"') && after.starts_with('"'),
                    Usage::Tie => !before.ends_with('$') || !after.starts_with(is_in_name),
                    Usage::Native => false,
                };
                spots.extend(is_use.then_some(spot));
                let declares = is_use && matches!(usage, Usage::Declaration | Usage::Binding);
                declarations.extend(declares.then_some(spot));
            }
        }
        // A pattern binds a name where it first has it.
        let declaration = declarations.into_iter().min_by_key(|&spot| self.place(spot));
        let class = record.is_class().then(|| record.name().to_owned());
        (!spots.is_empty()).then_some(Scope { class, spots, declaration })
    }
}
