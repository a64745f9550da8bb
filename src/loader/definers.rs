//! The search for a file that defines a name.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagnostic::Namespace;
use crate::source::{FileLookup, Includable, Tree};
use crate::syntax::global_names;

pub(super) type Name = (Namespace, String);

/// For each tree, an index of the names that its files define. It is kept between searches, because
/// many roots or an editor's keystrokes ask for one undefined name after another.
#[derive(Default)]
pub(super) struct Definers(FxHashMap<Tree, Index>);

pub(super) struct Definer {
    /// The name to include it by.
    pub include: String,
    pub text_hash: u64,
    pub has_ops: bool,
}

impl Definer {
    pub fn has_text(&self, text: &str) -> bool {
        FxBuildHasher.hash_one(text) == self.text_hash
    }
}

/// The search evaluates nothing, so it goes by how ops are named.
pub(super) fn is_op(namespace: Namespace, name: &str) -> bool {
    namespace == Namespace::Value && name.ends_with("Op")
}

struct Index {
    unsearched: Includable,
    /// Whether all names of a file are noted, and not only those of one search.
    is_thorough: bool,
    files: FxHashMap<Name, Vec<Arc<Definer>>>,
}

impl Definers {
    /// For each name, the first two files of the tree that define it and that are fit for it.
    pub fn seek(
        &mut self,
        tree: &Tree,
        names: &[&Name],
        lookup: &dyn FileLookup,
        is_fit: impl Fn(&Name, &Definer) -> bool,
    ) -> Vec<Vec<Arc<Definer>>> {
        // Few files mention a name at all, and searching is much quicker than lexing. So only a
        // tree that is asked a second time is worth a full index.
        let is_thorough = self.0.contains_key(tree);
        let index = self.index(tree, is_thorough);
        let first_fits = |name: &&Name| {
            let (mut tried, mut fits) = (0, Vec::new());
            while fits.len() < 2 {
                if let Some(file) = index.files.get(*name).and_then(|files| files.get(tried)) {
                    fits.extend(is_fit(name, file).then(|| file.clone()));
                    tried += 1;
                } else if index.read_next(names, lookup).is_none() {
                    break;
                }
            }
            fits
        };
        names.iter().map(first_fits).collect()
    }

    /// Notes all names of the tree.
    pub fn read_all(&mut self, tree: &Tree, lookup: &dyn FileLookup) {
        let index = self.index(tree, true);
        while index.read_next(&[], lookup).is_some() {}
    }

    /// The names that are noted so far, in no order. After a search that failed, those that hold
    /// the sought name are all among them.
    pub fn noted(&self, tree: &Tree) -> impl Iterator<Item = (&Name, &Definer)> + use<'_> {
        let names = self.0.get(tree).into_iter().flat_map(|index| &index.files);
        names.flat_map(|(name, files)| files.iter().map(move |file| (name, &**file)))
    }

    /// An index that is not thorough serves only one search.
    fn index(&mut self, tree: &Tree, is_thorough: bool) -> &mut Index {
        let index = self.0.remove(tree).filter(|it| it.is_thorough).unwrap_or_else(|| Index {
            unsearched: Includable::new(tree.clone()),
            is_thorough,
            files: FxHashMap::default(),
        });
        self.0.entry(tree.clone()).or_insert(index)
    }
}

impl Index {
    fn read_next(&mut self, sought: &[&Name], lookup: &dyn FileLookup) -> Option<()> {
        /// To search a text for more names than this takes longer than to lex it.
        const FEW: usize = 16;
        let (include, text) = self.unsearched.next(lookup)?;
        if self.is_thorough || sought.len() > FEW || sought.iter().any(|it| text.contains(&it.1)) {
            let (names, text_hash) = (global_names(&text), FxBuildHasher.hash_one(&*text));
            let has_ops = names.iter().any(|&(namespace, name)| is_op(namespace, name));
            let file = Arc::new(Definer { include, text_hash, has_ops });
            for (namespace, name) in names {
                self.files.entry((namespace, name.to_owned())).or_default().push(file.clone());
            }
        }
        Some(())
    }
}
