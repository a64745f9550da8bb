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
    /// What the manifest of each folder says, if it has one.
    manifests: Mutex<FxHashMap<PathBuf, Result<Option<Indent>, Diagnostic>>>,
}

impl Styles {
    pub fn new(loader: Loader) -> Self {
        Styles { loader, manifests: Mutex::default() }
    }

    /// `file` is what `bytes` parse to.
    pub fn format(&self, path: &Path, file: &Single, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let path = self.loader.real_path(path);
        let mut asked = parent_folders(&path).into_iter().map(|it| self.of_manifest(it));
        let indent = match asked.find_map(Result::transpose) {
            Some(indent) => Some(indent?),
            None => of_editor_config(&path)?,
        };
        format_file(file, bytes, indent)
    }

    fn of_manifest(&self, folder: PathBuf) -> Result<Option<Indent>, Diagnostic> {
        let read = |folder: &PathBuf| {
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
        };
        lock(&self.manifests).entry(folder).or_insert_with_key(read).clone()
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
