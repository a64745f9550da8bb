//! Reads one input of a diff. A file, a folder and saved JSON each become a [`Document`].

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::document::Document;
use crate::generate::ops_json;
use crate::loader::Loader;
use crate::ods::model::select::{Selection, definitions, is_ods};
use crate::ods::{Model, own_dialects};
use crate::project::Project;
use crate::records::{Record, Records};

/// The old or the new input of a [`Diff`](super::Diff): one version of some dialects.
#[derive(Debug)]
pub struct Side {
    pub(super) path: PathBuf,
    pub(super) document: Document,
    /// Saved JSON does not tell this.
    pub(super) own: Option<Own>,
    pub(super) strays: Vec<Stray>,
}

/// A file that does not evaluate and that no root includes. It is a fragment or a broken root.
#[derive(Debug)]
pub(super) struct Stray {
    /// Relative to the folder.
    pub path: PathBuf,
    pub text: String,
    pub error: Error,
}

/// The dialects and defs that a side defines itself, as opposed to those that it only includes.
#[derive(Debug, Default)]
pub(super) struct Own {
    pub dialects: FxHashSet<String>,
    pub defs: FxHashSet<String>,
}

impl Side {
    /// Reads a `.td` file, the root files of a folder, or JSON that `tdr ops --json` printed.
    pub fn read(loader: &Loader, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(loader, path.as_ref(), None, &[])
    }

    /// Like [`Side::read`], by the rules of this MLIR release if one is given, and with no root
    /// from these files and folders, which are relative to a side that is a folder.
    pub fn read_with(
        loader: &Loader,
        path: &Path,
        version: Option<u32>,
        excluded: &[PathBuf],
    ) -> Result<Self, Error> {
        let is_json = |text: &str| {
            text.trim_start().starts_with(['{', '['])
                || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        };
        match loader.read_text(path) {
            Ok(text) if is_json(&text) => {
                let document = Document::from_json(path, &text)?;
                Ok(Side { path: path.to_owned(), document, own: None, strays: Vec::new() })
            }
            // A pipe can be read only once.
            Ok(text) => Self::file(&loader.clone().source(path, text), path, version),
            Err(error)
                if error.kind() == ErrorKind::IsADirectory || !loader.entries(path).is_empty() =>
            {
                Self::folder(loader, path, version, excluded)
            }
            Err(error) => Err(Diagnostic::cannot_read(path, error).into()),
        }
    }

    /// A document of which these defs are compared.
    pub(crate) fn of_document(document: Document, defs: FxHashSet<String>) -> Self {
        let own = Some(Own { defs, ..Own::default() });
        Side { path: PathBuf::new(), document, own, strays: Vec::new() }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    fn file(loader: &Loader, path: &Path, version: Option<u32>) -> Result<Self, Error> {
        let records = loader.load(path)?;
        let document = document(&[Model::with_version(&records, version)?])?;
        let mut own = Own::default();
        own.dialects.extend(own_dialects(&records).map(|it| it.name().to_owned()));
        own.defs.extend(definitions(&records).filter(|it| it.is_in_input()).map(name));
        // A file of nothing but includes stands for them.
        if own.defs.is_empty() {
            own.defs.extend(definitions(&records).map(name));
        }
        Ok(Side { path: path.to_owned(), document, own: Some(own), strays: Vec::new() })
    }

    fn folder(
        loader: &Loader,
        path: &Path,
        version: Option<u32>,
        excluded: &[PathBuf],
    ) -> Result<Self, Error> {
        let project = excluded.iter().fold(Project::open(loader, path), Project::exclude);
        let digest = |loaded: Result<Records, Error>| Ok(Some(loaded?).filter(is_ods));
        let mut others: IndexSet<_> = project.files().collect();
        let (mut roots, mut strays, mut broken) = (Vec::new(), Vec::new(), Vec::<Error>::new());
        for evaluated in project.evaluate(loader, digest)? {
            let file = evaluated.root.path();
            others.shift_remove(file);
            match evaluated.digest {
                Ok(records) => roots.extend(records),
                Err(error) if evaluated.stray.is_some() => strays.push((file.to_owned(), error)),
                Err(error) => broken.push(error),
            }
        }
        // With no root at all, these are nobody's fragments.
        if roots.is_empty() {
            broken.extend(strays.drain(..).map(|(_, error)| error));
        }
        // A dialect's own file has the say on its ops, though a root for passes includes it.
        let parts = project.evaluate_alone(others.into_iter(), |loaded| {
            loaded.ok().filter(|it| is_ods(it) && definitions(it).any(Record::is_in_input))
        })?;
        let mut models = Vec::new();
        let inputs = Vec::from_iter(roots.iter().chain(parts.iter().flatten()));
        let read = loader
            .spare_threads()
            .map(inputs.len(), &inputs, |it| Model::with_version(it, version));
        for (index, (records, model)) in inputs.iter().zip(read).enumerate() {
            match model {
                Ok(model) => models.push(model),
                Err(error) if index < roots.len() || adds(records, &roots) => broken.push(error),
                Err(_) => {}
            }
        }
        if !broken.is_empty() {
            let mut said = FxHashSet::default();
            let all = broken.iter().flat_map(Error::diagnostics);
            let errors = all.filter(|it| it.severity() == Severity::Error);
            return Err(Error::new(
                errors.filter(|it| said.insert(it.identity())).cloned().collect(),
            ));
        }

        let files: FxHashSet<_> = project.real_files().collect();
        let mut own = Own::default();
        for records in models.iter().map(Model::records) {
            let inside = records.sources.files().iter().filter(|it| files.contains(it.real_path()));
            let inside: FxHashSet<_> = inside.map(|file| file.path.as_path()).collect();
            let is_inside = |record: &Record| {
                inside.contains(record.location().path())
                    || record.defm_chain().first().is_some_and(|(_, at)| inside.contains(at.path()))
            };
            own.defs.extend(definitions(records).filter(is_inside).map(name));
        }
        let strays = strays.into_iter().map(|(file, error)| Stray {
            path: file.strip_prefix(path).unwrap_or(&file).to_owned(),
            text: loader.read_text(&file).unwrap_or_default(),
            error,
        });
        let (document, strays) = (document(&models)?, strays.collect());
        Ok(Side { path: path.to_owned(), document, own: Some(own), strays })
    }
}

/// Whether the input itself has a def that none of the roots has.
fn adds(input: &Records, roots: &[Records]) -> bool {
    let mut own = input.defs().filter(|def| !def.is_anonymous() && def.is_in_input());
    own.any(|def| roots.iter().all(|root| root.def(def.name()).is_none()))
}

fn name(record: Record) -> String {
    record.name().to_owned()
}

fn document(models: &[Model]) -> Result<Document, Error> {
    ops_json::document(models, &Selection::default())
}
