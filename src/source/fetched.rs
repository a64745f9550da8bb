//! Where `tdr fetch` keeps files, and which of them are in use.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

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

    pub fn folders(&self) -> &[PathBuf] {
        self.0.get_or_init(|| {
            let Some(store) = Self::store() else { return Vec::new() };
            let list = std::fs::read_to_string(store.join(Self::IN_USE)).unwrap_or_default();
            list.lines().map(|folder| store.join(folder)).collect()
        })
    }
}
