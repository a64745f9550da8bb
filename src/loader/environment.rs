//! The include folders that the user has set up for all runs.

use std::path::PathBuf;

use super::Loader;
use crate::source::Fetched;

impl Loader {
    /// Searches as the command `tdr` does: in the folders of `TDR_INCLUDE`, after the include
    /// folders added so far, and last of all in the files that `tdr fetch` has got.
    pub fn search_environment(self) -> Self {
        Self::listed_folders().into_iter().fold(self.search_fetched(), Loader::include_dir)
    }

    /// The folders in `TDR_INCLUDE`.
    pub(crate) fn listed_folders() -> Vec<PathBuf> {
        let listed = std::env::var_os("TDR_INCLUDE").unwrap_or_default();
        std::env::split_paths(&listed).filter(|it| !it.as_os_str().is_empty()).collect()
    }

    pub(crate) fn search_fetched(self) -> Self {
        Loader { fetched: Some(Fetched::default()), ..self }
    }
}
