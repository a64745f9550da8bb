//! What `.gitignore` files say of a folder's entries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The rules of the files that bear on a folder, outermost first. Each file's are kept with the
/// way from its folder to this one.
#[derive(Clone, Default)]
pub(super) struct Rules(Vec<(Arc<Gitignore>, PathBuf)>);

impl Rules {
    pub fn inside(&self, entry: &Path) -> Self {
        let name = entry.file_name().unwrap_or_default();
        Rules(self.0.iter().map(|(rules, way)| (rules.clone(), way.join(name))).collect())
    }

    /// Adds the text of the folder's own file.
    pub fn add(&mut self, text: &str) {
        let mut rules = GitignoreBuilder::new(".");
        for line in text.lines() {
            // Git too passes over a pattern that it cannot read.
            let _ = rules.add_line(None, line);
        }
        self.0.extend(rules.build().map(|rules| (Arc::new(rules), PathBuf::new())));
    }

    pub fn ignore(&self, entry: &Path, is_folder: bool) -> bool {
        let name = entry.file_name().unwrap_or_default();
        let verdicts = self.0.iter().map(|(rules, way)| rules.matched(way.join(name), is_folder));
        verdicts.rev().find(|verdict| !verdict.is_none()).is_some_and(|it| it.is_ignore())
    }
}
