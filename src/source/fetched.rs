//! Where `tdr fetch` keeps files, and which of them are in use.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The digits of a commit that its folder's name has, and the fewest by which git names one.
const HASH_LENGTH: usize = 10;
const SHORTEST_HASH: usize = 7;

/// The include folders of the last fetch. Nothing is read until they are asked for.
#[derive(Clone, Default)]
pub(crate) struct Fetched(Arc<OnceLock<Vec<PathBuf>>>);

impl Fetched {
    /// The file in the store that lists the folders, one a line and relative to the store.
    pub const IN_USE: &str = "in-use";

    pub fn store() -> Option<PathBuf> {
        let chosen = std::env::var_os("TDR_HOME").filter(|home| !home.is_empty());
        let home = chosen.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".tdr")));
        std::path::absolute(home?.join("fetched")).ok()
    }

    /// The list of the folders in use, if one of these files was fetched. Whatever is made from
    /// them depends on that list too, since the next fetch leaves them as they are.
    pub fn list_behind<'a>(mut files: impl Iterator<Item = &'a Path>) -> Option<PathBuf> {
        let store = Self::store()?;
        let list = store.join(Self::IN_USE);
        (files.any(|file| file.starts_with(&store)) && list.is_file()).then_some(list)
    }

    /// The name under which the store keeps a commit. Every system allows it, and it stays short
    /// for Windows.
    pub fn folder_name(revision: &str, commit: &str) -> String {
        let label = if revision == commit { "commit".to_owned() } else { label(revision) };
        format!("{commit:.HASH_LENGTH$}-{label}")
    }

    /// The folder of what `tdr fetch` got for this name. A number stands for the newest release that
    /// starts so, and a branch for its last fetch.
    pub fn find(name: &str) -> Option<PathBuf> {
        let numbers = |text: &str| {
            Option::<Vec<u16>>::from_iter(text.split('.').map(|it| it.parse::<u16>().ok()))
        };
        let rank = |entry: &std::fs::DirEntry| {
            let folder = entry.file_name();
            let (hash, its_label) = folder.to_str()?.split_once('-')?;
            let release = its_label.strip_prefix("llvmorg-").and_then(numbers).unwrap_or_default();
            let is_meant = its_label == label(name)
                || numbers(name).is_some_and(|wanted| release.starts_with(&wanted))
                || name.len() >= SHORTEST_HASH
                    && (hash.starts_with(name) || name.starts_with(hash));
            is_meant.then(|| {
                (release, entry.metadata().and_then(|it| it.modified()).ok(), entry.path())
            })
        };
        let entries = Self::store()?.read_dir().ok()?.flatten();
        entries.filter_map(|entry| rank(&entry)).max().map(|(.., path)| path)
    }

    pub fn folders(&self) -> &[PathBuf] {
        self.0.get_or_init(|| {
            let Some(store) = Self::store() else { return Vec::new() };
            let list = std::fs::read_to_string(store.join(Self::IN_USE)).unwrap_or_default();
            list.lines().map(|folder| store.join(folder)).collect()
        })
    }
}

fn label(revision: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || matches!(it, '.' | '-');
    revision.chars().take(24).map(|it| if is_plain(it) { it } else { '_' }).collect()
}
