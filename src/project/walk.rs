//! The files under a folder, as git would show them.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ignore_rules::Rules;
use super::{compile_commands, llvm, manifest};
use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::order::Order;
use crate::source::{EntryKind, is_named, is_source, parent_folders};
use crate::threads::lock;

pub(super) const IGNORE_FILE: &str = ".gitignore";

#[derive(Default)]
pub(super) struct Walk {
    /// Sorted, each with its real path.
    pub sources: Vec<(PathBuf, PathBuf)>,
    /// Manifests and compile commands, also those around the folder.
    pub configs: Vec<PathBuf>,
    /// The files and folders that were left out as excluded, or as LLVM's.
    pub aside: Vec<PathBuf>,
    /// Each part of LLVM that was met, with its include folders.
    pub llvm: Vec<(PathBuf, Vec<PathBuf>)>,
    /// An error for each entry that could not be read, and that may be or hold a source.
    pub unread: Vec<Diagnostic>,
}

/// What a walk leaves out, beside hidden entries.
#[derive(Clone, Copy)]
struct Skips {
    ignored: bool,
    llvm: bool,
    other_repositories: bool,
}

/// The `.td` files under `folder` that are its own to change: none that is hidden, ignored or
/// excluded, or that lies in LLVM, in another repository or behind a link out of the folder. With
/// them come the errors for what could not be read.
pub(crate) fn own_sources(
    loader: &Loader,
    folder: &Path,
    excluded: &[PathBuf],
) -> (Vec<PathBuf>, Vec<Diagnostic>) {
    let walker = Walker { loader, folder, excluded, above: &Above::default() };
    let walk = walker.first_with_sources(&[(true, true), (true, false)], true);
    let top = loader.real_path(folder);
    let inside = walk.sources.into_iter().filter(|(_, real)| real.starts_with(&top));
    (inside.map(|(path, _)| path).collect(), walk.unread)
}

pub(super) fn is_config(path: &Path) -> bool {
    is_named(path, manifest::NAME) || is_named(path, compile_commands::NAME)
}

fn named<'e>(entries: &'e [PathBuf], name: &str) -> Option<&'e PathBuf> {
    entries.iter().find(|entry| is_named(entry, name))
}

fn is_repository(entries: &[PathBuf]) -> bool {
    named(entries, ".git").is_some()
}

/// A build's folder is seldom walked, so it is only looked into.
fn commands_in(loader: &Loader, folder: &Path) -> Option<PathBuf> {
    named(&listed(loader, folder), compile_commands::NAME).cloned()
}

/// The compile commands among a folder's entries, and those directly in its subfolders.
fn commands_among(loader: &Loader, entries: &[PathBuf]) -> Vec<PathBuf> {
    let inside = entries.iter().filter_map(|entry| commands_in(loader, entry));
    named(entries, compile_commands::NAME).cloned().into_iter().chain(inside).collect()
}

/// The entries of a folder that is not walked, and so need not be readable.
fn listed(loader: &Loader, folder: &Path) -> Vec<PathBuf> {
    loader.examine(folder).ok().flatten().unwrap_or_default()
}

/// The folders above those that are walked. Many folders that are named together share them.
#[derive(Default)]
pub(super) struct Above(Mutex<FxHashMap<PathBuf, Arc<Parent>>>);

struct Parent {
    entries: Vec<PathBuf>,
    /// The entries that a walk heeds.
    heeded: Vec<PathBuf>,
    /// Its own compile commands, and those directly in its folders.
    commands: OnceLock<Vec<PathBuf>>,
}

impl Above {
    fn parent(&self, loader: &Loader, folder: &Path) -> Arc<Parent> {
        let list = || {
            let entries = listed(loader, folder);
            let heeded = [".git", IGNORE_FILE, manifest::NAME].map(|name| named(&entries, name));
            let heeded = heeded.into_iter().flatten().cloned().collect();
            Arc::new(Parent { entries, heeded, commands: OnceLock::new() })
        };
        lock(&self.0).entry(folder.to_owned()).or_insert_with(list).clone()
    }
}

pub(super) struct Walker<'a> {
    pub loader: &'a Loader,
    pub folder: &'a Path,
    /// Relative to the folder.
    pub excluded: &'a [PathBuf],
    pub above: &'a Above,
}

impl Walker<'_> {
    /// Whoever names a folder whose files are all LLVM's, or all ignored, means those files.
    pub fn own(&self) -> Walk {
        self.first_with_sources(
            &[(true, true), (true, false), (false, true), (false, false)],
            false,
        )
    }

    /// The files that `takes` chooses by their names, but for ignored ones and LLVM's.
    pub fn own_of_kind(&self, takes: fn(&Path) -> bool) -> Vec<PathBuf> {
        let walk = self.walk(Skips { ignored: true, llvm: true, other_repositories: false }, takes);
        walk.sources.into_iter().map(|(path, _)| path).collect()
    }

    /// Also the files that are ignored or LLVM's, which can still be included.
    pub fn all(&self) -> Walk {
        self.walk(Skips { ignored: false, llvm: false, other_repositories: false }, is_source)
    }

    /// Each attempt says whether to skip ignored files, and whether to skip LLVM's.
    fn first_with_sources(&self, attempts: &[(bool, bool)], other_repositories: bool) -> Walk {
        let mut walk = Walk::default();
        for &(ignored, llvm) in attempts {
            walk = self.walk(Skips { ignored, llvm, other_repositories }, is_source);
            if !walk.sources.is_empty() || !walk.unread.is_empty() {
                break;
            }
        }
        walk
    }

    /// Links are followed last, so a file that several ways lead to is taken by one without.
    fn walk(&self, mut skips: Skips, takes: fn(&Path) -> bool) -> Walk {
        let &Walker { loader, folder, .. } = self;
        let mut walk = Walk::default();
        let rules = self.look_around(&mut walk);
        let top = loader.real_path(folder);
        walk.aside = self.excluded.iter().map(|path| folder.join(path)).collect();
        let mut seen: FxHashSet<_> = walk.aside.iter().map(|path| loader.real_path(path)).collect();
        // Of all that was ever fetched, only the last is to be searched.
        seen.extend(loader.fetch_store().filter(|store| *store != top));
        // A link upwards would bring in every neighbour.
        seen.extend(top.ancestors().skip(1).map(Path::to_owned));
        let mut pending = VecDeque::from([(folder.to_owned(), EntryKind::Unknown, top, rules)]);
        let mut links = VecDeque::new();
        while let Some((path, kind, real, mut rules)) =
            pending.pop_front().or_else(|| links.pop_front())
        {
            if !seen.insert(real.clone()) {
                continue;
            }
            let found =
                if kind == EntryKind::File { Ok(None) } else { loader.examine_with_kinds(&path) };
            let (entries, kinds): (Vec<_>, Vec<_>) = match found {
                Ok(Some(entries)) => entries.into_iter().unzip(),
                Ok(None) => {
                    walk.sources.extend(takes(&path).then_some((path, real)));
                    continue;
                }
                // Who keeps to the folder's own files loses none behind a link that leads nowhere.
                Err(error)
                    if skips.other_repositories
                        && error.kind() == ErrorKind::NotFound
                        && !is_source(&path)
                        && path != folder =>
                {
                    continue;
                }
                Err(error) => {
                    walk.cannot_read(&path, &error);
                    continue;
                }
            };
            if skips.other_repositories && path != folder && is_repository(&entries) {
                continue;
            }
            let mut parts = Vec::new();
            if skips.llvm && walk.take_for_llvm(loader, &path, &real, &entries) {
                if path != folder {
                    walk.aside.push(path);
                    continue;
                }
                (skips.llvm, walk.llvm) = (false, Vec::new());
            } else if skips.llvm {
                for (part, includes) in llvm::parts_among(loader, &entries) {
                    parts.push(part.clone());
                    walk.configs.extend(
                        listed(loader, &part).iter().flat_map(|it| commands_in(loader, it)),
                    );
                    walk.aside.push(part);
                    walk.llvm.push((path.clone(), vec![includes]));
                }
            }
            walk.read_rules(loader, &mut rules, &entries);
            for (entry, kind) in entries.into_iter().zip(kinds).filter(|it| !parts.contains(&it.0))
            {
                let name = entry.file_name().unwrap_or_default();
                let is_hidden = name.as_encoded_bytes().starts_with(b".");
                if is_config(&entry) {
                    walk.configs.push(entry);
                } else if kind == EntryKind::File && !takes(&entry) {
                    continue;
                } else if is_hidden || skips.ignored && rules.ignore(&entry, !takes(&entry)) {
                    let inside = listed(loader, &entry);
                    walk.configs.extend(named(&inside, compile_commands::NAME).cloned());
                    walk.take_for_llvm(loader, &entry, &real.join(name), &inside);
                } else if kind != EntryKind::Unknown {
                    let (its_real, rules) = (real.join(name), rules.inside(&entry));
                    pending.push_back((entry, kind, its_real, rules));
                } else if takes(&entry) || loader.may_be_folder(&entry) {
                    let its_real = loader.real_path(&entry);
                    let is_plain = its_real == real.join(name) || its_real == entry;
                    let rules = rules.inside(&entry);
                    if is_plain { &mut pending } else { &mut links }
                        .push_back((entry, kind, its_real, rules));
                }
            }
        }
        walk.sources.order();
        walk
    }

    /// Reads the folders above, up to the top of the repository. Outside one, only a manifest
    /// there counts.
    fn look_around(&self, walk: &mut Walk) -> Rules {
        let &Walker { loader, folder, .. } = self;
        let (mut above, mut found_top) = (Vec::new(), is_repository(&listed(loader, folder)));
        let real = loader.real_path(folder);
        for (path, child) in parent_folders(folder).into_iter().zip(real.ancestors()) {
            if found_top {
                break;
            }
            let parent = self.above.parent(loader, &path);
            found_top = is_repository(&parent.heeded);
            walk.configs.extend(named(&parent.heeded, manifest::NAME).cloned());
            above.push((parent, child));
        }
        let mut rules = Rules::default();
        for (parent, child) in above.iter().rev().filter(|_| found_top) {
            let commands = parent.commands.get_or_init(|| commands_among(loader, &parent.entries));
            walk.configs.extend_from_slice(commands);
            walk.read_rules(loader, &mut rules, &parent.heeded);
            // Whoever names an ignored folder means its files.
            rules = if rules.ignore(child, true) { Rules::default() } else { rules.inside(child) };
        }
        rules
    }
}

impl Walk {
    fn read_rules(&mut self, loader: &Loader, rules: &mut Rules, entries: &[PathBuf]) {
        if is_repository(entries) {
            *rules = Rules::default();
        }
        let Some(file) = named(entries, IGNORE_FILE) else { return };
        match loader.examine(file).and_then(|_| loader.read_text(file)) {
            Ok(text) => rules.add(&text),
            Err(error) => self.cannot_read(file, &error),
        }
    }

    /// Notes the folder if it is all LLVM's. A build in it may name the project's files too.
    fn take_for_llvm(
        &mut self,
        loader: &Loader,
        path: &Path,
        real: &Path,
        entries: &[PathBuf],
    ) -> bool {
        let Some(includes) = llvm::include_dirs(loader, path, real, entries) else { return false };
        self.llvm.push((path.parent().unwrap_or(path).to_owned(), includes));
        self.configs.extend(commands_among(loader, entries));
        true
    }

    fn cannot_read(&mut self, path: &Path, error: &io::Error) {
        // A link such as `compile_commands.json` stood for a file of another kind, whereas
        // `include` or `llvm-22.1` may have been a folder.
        let ending = path.extension().map_or(&[][..], |it| it.as_encoded_bytes());
        let is_harmless = !is_source(path)
            && !path.ends_with(IGNORE_FILE)
            && match error.kind() {
                ErrorKind::NotFound => ending.first().is_some_and(u8::is_ascii_alphabetic),
                kind => kind == ErrorKind::InvalidInput,
            };
        if !is_harmless {
            let shown = if path == Path::new("") { Path::new(".") } else { path };
            let hint = "if this is a link, what it leads to is gone";
            let hint = (error.kind() == ErrorKind::NotFound).then_some(hint);
            self.unread.push(Diagnostic::cannot_read(shown, error).with_hints(hint));
        }
    }
}
