//! The indentation that a project asks of its files.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ec4rs::property::{IndentSize, IndentStyle, TabWidth};
use rustc_hash::FxHashMap;

use super::config::Config;
use super::manifest::{self, Manifest};
use crate::diagnostic::{Diagnostic, Error};
use crate::format::{Indent, format_file};
use crate::loader::Loader;
use crate::source::parent_folders;
use crate::syntax::Single;
use crate::threads::lock;

/// Formats files as their `tdr.toml` or `.editorconfig` says.
pub(crate) struct Styles {
    loader: Loader,
    /// By each path that has led to the folder.
    folders: Mutex<FxHashMap<PathBuf, Asked>>,
}

/// What holds for the files of a folder.
#[derive(Clone)]
struct Asked {
    /// From the nearest manifest that sets one.
    indent: Result<Option<Indent>, Diagnostic>,
    /// Whether it or a folder above it may have an `.editorconfig`.
    has_editor_config: bool,
}

impl Styles {
    pub fn new(loader: Loader) -> Self {
        Styles { loader, folders: Mutex::default() }
    }

    /// `file` is what `bytes` parse to.
    pub fn format(&self, path: &Path, file: &Single, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let real = || self.loader.real_path(path);
        let find = || self.nearest(&parent_folders(&real()));
        // A real path takes a system call for each of its parts.
        let Asked { indent, has_editor_config } = match path.parent() {
            Some(folder) if !path.is_symlink() => self.once(folder, find),
            _ => find(),
        };
        let indent = match indent? {
            None if has_editor_config => of_editor_config(&real())?,
            indent => indent,
        };
        format_file(file, bytes, indent)
    }

    /// For the first of these folders. Each lies in the next.
    fn nearest(&self, folders: &[PathBuf]) -> Asked {
        let Some((folder, above)) = folders.split_first() else {
            return Asked { indent: Ok(None), has_editor_config: false };
        };
        self.once(folder, || {
            let mut asked = self.nearest(above);
            asked.indent =
                self.of_manifest(folder).transpose().map_or(asked.indent, |it| it.map(Some));
            asked.has_editor_config |= folder.join(".editorconfig").try_exists().unwrap_or(true);
            asked
        })
    }

    fn once(&self, folder: &Path, find: impl FnOnce() -> Asked) -> Asked {
        let known = lock(&self.folders).get(folder).cloned();
        known.unwrap_or_else(|| {
            let asked = find();
            lock(&self.folders).insert(folder.to_owned(), asked.clone());
            asked
        })
    }

    fn of_manifest(&self, folder: &Path) -> Result<Option<Indent>, Diagnostic> {
        let path = folder.join(manifest::NAME);
        if !self.loader.exists(&path) {
            return Ok(None);
        }
        let config = Config::read_found(&self.loader, &path)?;
        let (manifest, top) = Manifest::parse(&config)?;
        // Other mistakes in the manifest need not stop the formatter.
        let mut unknown = manifest.unknown_top_keys(&top).into_iter();
        match unknown.find(|(key, _)| key.contains("indent")) {
            Some((_, misspelled)) => Err(misspelled),
            None => manifest.indent(&top),
        }
    }
}

/// A value that makes no sense is ignored, as EditorConfig prescribes.
fn of_editor_config(path: &Path) -> Result<Option<Indent>, Diagnostic> {
    let properties = ec4rs::properties_of(path)
        .map_err(|error| Diagnostic::error(format!("cannot read an `.editorconfig`: {error}")))?;
    let width = match (properties.get(), properties.get(), properties.get()) {
        (Ok(IndentStyle::Tabs), ..) => return Ok(Some(Indent::Tab)),
        (_, Ok(IndentSize::Value(width)), _) => width,
        (_, Ok(IndentSize::UseTabWidth), Ok(TabWidth::Value(width))) => width,
        _ => return Ok(None),
    };
    Ok(Indent::spaces(width))
}
