//! The files under a folder, as git would show them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashSet;

use super::{compile_commands, manifest};
use crate::Loader;
use crate::source::parent_folders;

pub(super) const IGNORE_FILE: &str = ".gitignore";

#[derive(Default)]
pub(super) struct Walk {
    /// Sorted.
    pub sources: Vec<PathBuf>,
    /// Manifests and compile commands, also those around the folder.
    pub configs: Vec<PathBuf>,
}

/// What a walk leaves out, beside hidden entries.
#[derive(Clone, Copy)]
struct Skips {
    ignored: bool,
    other_repositories: bool,
}

/// The `.td` files under `folder` that are its own to change: none that is hidden or ignored, or
/// that lies in another repository or behind a link out of the folder.
#[cfg(feature = "cli")]
pub(crate) fn own_sources(loader: &Loader, folder: &Path) -> Vec<PathBuf> {
    let (skips, top) =
        (Skips { ignored: true, other_repositories: true }, loader.real_path(folder));
    let mut files = Walk::of(loader, folder, &[], skips).sources;
    files.retain(|file| loader.real_path(file).starts_with(&top));
    files
}

pub(super) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "td")
}

pub(super) fn is_config(path: &Path) -> bool {
    path.ends_with(manifest::NAME) || path.ends_with(compile_commands::NAME)
}

/// The rules of the `.gitignore` files that bear on a folder, outermost first.
#[derive(Clone, Default)]
struct Rules(Vec<(Rc<Gitignore>, PathBuf)>);

impl Rules {
    /// Each file's rules are kept with the way from its folder to this one.
    fn inside(&self, entry: &Path) -> Self {
        let name = entry.file_name().unwrap_or_default();
        Rules(self.0.iter().map(|(rules, way)| (rules.clone(), way.join(name))).collect())
    }

    fn read(&mut self, loader: &Loader, folder: &Path, entries: &[PathBuf]) {
        if is_repository(entries) {
            self.0.clear();
        }
        let Some(file) = named(entries, IGNORE_FILE) else { return };
        let mut rules = GitignoreBuilder::new(".");
        for line in loader.read_text(file).unwrap_or_default().lines() {
            // Git too passes over a pattern that it cannot read.
            let _ = rules.add_line(Some(folder.to_owned()), line);
        }
        self.0.extend(rules.build().map(|rules| (Rc::new(rules), PathBuf::new())));
    }

    fn ignore(&self, entry: &Path, is_folder: bool) -> bool {
        let name = entry.file_name().unwrap_or_default();
        let verdicts = self.0.iter().map(|(rules, way)| rules.matched(way.join(name), is_folder));
        verdicts.rev().find(|verdict| !verdict.is_none()).is_some_and(|it| it.is_ignore())
    }
}

fn named<'e>(entries: &'e [PathBuf], name: &str) -> Option<&'e PathBuf> {
    entries.iter().find(|entry| entry.ends_with(name))
}

fn is_repository(entries: &[PathBuf]) -> bool {
    named(entries, ".git").is_some()
}

impl Walk {
    /// Whoever names a folder whose files are all ignored means those files.
    pub fn new(loader: &Loader, folder: &Path, excluded: &[PathBuf]) -> Self {
        let walk = |ignored| {
            Self::of(loader, folder, excluded, Skips { ignored, other_repositories: false })
        };
        Some(walk(true)).filter(|it| !it.sources.is_empty()).unwrap_or_else(|| walk(false))
    }

    /// Links are followed last, so a file that several ways lead to is taken by one without.
    fn of(loader: &Loader, folder: &Path, excluded: &[PathBuf], skips: Skips) -> Self {
        let mut walk = Walk::default();
        let rules = walk.look_around(loader, folder);
        let mut seen: FxHashSet<_> =
            excluded.iter().map(|path| loader.real_path(&folder.join(path))).collect();
        let top = loader.real_path(folder);
        // A link upwards would bring in every neighbour.
        seen.extend(top.ancestors().skip(1).map(Path::to_owned));
        let mut pending = VecDeque::from([(folder.to_owned(), top, rules)]);
        let mut links = VecDeque::new();
        while let Some((path, real, rules)) = pending.pop_front().or_else(|| links.pop_front()) {
            if !seen.insert(real.clone()) {
                continue;
            }
            let (entries, mut rules): (_, Rules) = (loader.entries(&path), rules);
            if entries.is_empty() && is_source(&path) && !is_folder(loader, &path) {
                walk.sources.push(path);
                continue;
            }
            if skips.other_repositories && path != folder && is_repository(&entries) {
                continue;
            }
            rules.read(loader, &path, &entries);
            for entry in entries {
                let name = entry.file_name().unwrap_or_default();
                let is_hidden = name.as_encoded_bytes().starts_with(b".");
                if is_config(&entry) {
                    walk.configs.push(entry);
                } else if is_hidden || skips.ignored && rules.ignore(&entry, !is_source(&entry)) {
                    walk.look_for_commands(loader, &entry);
                } else if is_source(&entry) || !loader.entries(&entry).is_empty() {
                    let its_real = loader.real_path(&entry);
                    let is_plain = its_real == real.join(name) || its_real == entry;
                    let rules = rules.inside(&entry);
                    if is_plain { &mut pending } else { &mut links }
                        .push_back((entry, its_real, rules));
                }
            }
        }
        walk.sources.sort();
        walk
    }

    /// Reads the folders above, up to the top of the repository. Outside one, only a manifest
    /// there counts.
    fn look_around(&mut self, loader: &Loader, folder: &Path) -> Rules {
        let (mut above, mut found_top) = (Vec::new(), is_repository(&loader.entries(folder)));
        let real = loader.real_path(folder);
        for (parent, child) in parent_folders(folder).into_iter().zip(real.ancestors()) {
            if found_top {
                break;
            }
            let entries = loader.entries(&parent);
            found_top = is_repository(&entries);
            self.configs.extend(named(&entries, manifest::NAME).cloned());
            above.push((parent, entries, child));
        }
        let mut rules = Rules::default();
        for (parent, entries, child) in above.iter().rev().filter(|_| found_top) {
            self.configs.extend(named(entries, compile_commands::NAME).cloned());
            entries.iter().for_each(|entry| self.look_for_commands(loader, entry));
            rules.read(loader, parent, entries);
            // Whoever names an ignored folder means its files.
            rules = if rules.ignore(child, true) { Rules::default() } else { rules.inside(child) };
        }
        rules
    }

    /// A build's folder is seldom walked.
    fn look_for_commands(&mut self, loader: &Loader, folder: &Path) {
        self.configs.extend(named(&loader.entries(folder), compile_commands::NAME).cloned());
    }
}

fn is_folder(loader: &Loader, path: &Path) -> bool {
    loader.read_bytes(path).is_err_and(|error| error.kind() == std::io::ErrorKind::IsADirectory)
}
