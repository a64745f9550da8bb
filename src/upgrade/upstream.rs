//! MLIR's own ops, interfaces and passes on both sides. Its dialects are most of the work, so only
//! those are evaluated that the project names.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mlir;
use super::comparison::{Comparison, both, document};
use super::scan::{Files, Words};
use super::text::{Language, has_word, short_name};
use crate::diagnostic::{Diagnostic, Error};
use crate::document::Document;
use crate::loader::Loader;
use crate::project::Project;
use crate::records::Records;
use crate::threads::lock;

/// The `.td` files of one MLIR, as text.
pub(super) struct Tree<'m> {
    mlir: &'m Mlir,
    loader: Loader,
    project: Project,
    /// By their paths from the include folder.
    texts: Vec<(PathBuf, String)>,
    /// The code of the headers in each folder that was asked for.
    headers: Mutex<FxHashMap<PathBuf, String>>,
}

/// The dialects that a project names, and their folders.
#[derive(Default)]
struct Used {
    dialects: FxHashSet<String>,
    folders: FxHashSet<PathBuf>,
}

/// Compares what the project may use. A note tells of each root that does not evaluate.
pub(super) fn compare(
    trees: &[Tree; 2],
    files: &Files,
    notes: &mut Vec<String>,
) -> Result<Comparison, Error> {
    let mut used = Used::by(files, &trees[0])?;
    let [old, new] = trees.each_ref().map(|tree| {
        FxHashSet::from_iter(tree.texts.iter().filter_map(|(path, _)| dialect_folder(path)))
    });
    // The successors of a dialect whose folder is gone may be in any new one.
    if used.folders.iter().any(|it| !new.contains(it.as_path())) {
        let added = trees[1]
            .texts
            .iter()
            .filter(|it| dialect_folder(&it.0).is_some_and(|it| !old.contains(it)));
        for (path, text) in added {
            used.folders.extend(dialect_folder(path).map(Path::to_owned));
            used.dialects.extend(dialects(text).map(|[name, _]| name.to_owned()));
        }
    }
    let [old, new] =
        both(&trees[0].loader.spare_threads(), trees.each_ref(), |it| it.evaluate(&used));
    let ((old, old_errors), (new, new_errors)) = (old?, new?);
    let mut unread = Vec::new();
    for (tree, errors) in trees.iter().zip([old_errors, new_errors]) {
        for (root, error) in errors {
            let folder = root.parent().unwrap_or(&root).to_owned();
            let (side, reason) = (tree.mlir.name(), error.message());
            if !unread.contains(&folder) {
                let shown = folder.display();
                notes.push(format!("some of {shown} in {side} is not compared: {reason}"));
                unread.push(folder);
            }
        }
    }
    let top = trees[0].mlir.include_dir();
    let mut comparison = Comparison::new([old, new], |_| true)?;
    // What the new side was not asked for, or could not read, has not gone.
    comparison.retain_removed(|file| {
        let path = file.strip_prefix(top).unwrap_or(file);
        let is_unread =
            |folder: &PathBuf| path.starts_with(dialect_folder(folder).unwrap_or(folder));
        trees[0].text(path).is_some_and(|text| used.wants(path, text))
            && !unread.iter().any(is_unread)
    });
    Ok(comparison)
}

impl Used {
    fn by(files: &Files, tree: &Tree) -> Result<Self, Diagnostic> {
        let mut signs = Vec::new();
        for (path, text) in &tree.texts {
            let Some(folder) = dialect_folder(path) else { continue };
            signs.push((included(folder) + "/", (folder, "")));
            for [name, namespace] in dialects(text) {
                let spellings = [
                    format!("{name}."),
                    format!("#{name}<"),
                    format!("!{name}<"),
                    format!("dialects.{name}"),
                    format!("{}::", short_name(namespace)),
                    format!("{};", short_name(namespace)),
                ];
                signs.extend(spellings.map(|it| (it, (folder, name))));
            }
        }
        let words = Words::new(signs)?;
        let in_file = |start: &crate::source::Location| {
            FxHashSet::from_iter(words.find_in(start.file_text()).map(|(_, &sign)| sign))
        };
        let mut used = Used::default();
        for (folder, dialect) in files.map(in_file).into_iter().flatten() {
            used.folders.insert(folder.to_owned());
            used.dialects.insert(dialect.to_owned());
        }
        Ok(used)
    }

    /// A pass's flag says nothing of its dialect, and passes cost little.
    fn wants(&self, path: &Path, text: &str) -> bool {
        let Some(folder) = dialect_folder(path) else { return true };
        let mut defined = dialects(text).peekable();
        let is_used = defined.peek().is_none() || defined.any(|[it, _]| self.dialects.contains(it));
        let is_of_transforms =
            text.contains("Transform_Dialect") && !self.dialects.contains("transform");
        text.contains("mlir/Pass/PassBase.td")
            || self.folders.contains(folder) && is_used && !is_of_transforms
    }
}

/// A path from the include folder, as an `include` writes it on any system.
pub(super) fn included(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Such as `mlir/Dialect/Arith`, for any path under it.
pub(super) fn dialect_folder(path: &Path) -> Option<&Path> {
    path.ancestors()
        .find(|it| it.parent() == Some(Path::new("mlir/Dialect")) && it.extension().is_none())
}

/// The name and the C++ namespace of each dialect that a file defines.
fn dialects(text: &str) -> impl Iterator<Item = [&str; 2]> {
    text.match_indices("Dialect {").filter_map(|(at, _)| {
        let value = |field| text[at..].split_once(field)?.1.split('"').nth(1);
        let name = text[..at].trim_end().ends_with(':').then(|| value("let name"))??;
        Some([name, value("let cppNamespace").unwrap_or(name)])
    })
}

impl<'m> Tree<'m> {
    pub fn read(loader: &Loader, mlir: &'m Mlir) -> Self {
        let (loader, top) = (mlir.pin(loader).recovering(), mlir.include_dir());
        let project = Project::open(&loader, top.join("mlir"));
        let text = |file: &Path| {
            Some((file.strip_prefix(top).ok()?.to_owned(), loader.read_text(file).ok()?))
        };
        let texts = project.files().filter_map(text).collect();
        Tree { mlir, loader, project, texts, headers: Mutex::default() }
    }

    /// Each file's path from the include folder, and its text.
    pub fn texts(&self) -> &[(PathBuf, String)] {
        &self.texts
    }

    /// The text of the file with this path from the include folder.
    pub fn text(&self, path: &Path) -> Option<&str> {
        self.texts.iter().find(|(it, _)| it == path).map(|(_, text)| text.as_str())
    }

    /// The path from the include folder of a file that was read through this tree.
    pub fn relative<'p>(&self, file: &'p str) -> &'p Path {
        Path::new(file).strip_prefix(self.mlir.include_dir()).unwrap_or(Path::new(file))
    }

    /// How many files have this word.
    pub fn files_with(&self, word: &str) -> usize {
        self.texts.iter().filter(|(_, text)| has_word(text, word)).count()
    }

    /// Whether the headers beside a `.td` file, or those of MLIR's core, have this name. A fetched
    /// release has no headers to tell.
    pub fn declares(&self, beside: &Path, name: &str) -> Option<bool> {
        let code = |folder: &PathBuf| {
            let files = self.loader.entries(&self.mlir.include_dir().join(folder)).into_iter();
            let headers = files.filter(|it| Language::of(it) == Some(Language::Cpp));
            let texts = headers.filter_map(|it| self.loader.read_text(&it).ok());
            texts.map(|text| Language::Cpp.mask(&text)).collect()
        };
        let mut headers = lock(&self.headers);
        let folders = beside.parent().into_iter().chain([Path::new("mlir/IR")]);
        let answers = folders.filter_map(|folder| {
            let code = headers.entry(folder.to_owned()).or_insert_with_key(code);
            (!code.is_empty()).then(|| has_word(code, name))
        });
        answers.max()
    }

    /// With the first error of each root that has one.
    fn evaluate(&self, used: &Used) -> Result<(Document, Vec<(PathBuf, Diagnostic)>), Error> {
        let top = self.mlir.include_dir();
        let wanted = self.texts.iter().filter(|(path, text)| used.wants(path, text));
        let wanted = FxHashSet::from_iter(wanted.map(|it| self.loader.real_path(&top.join(&it.0))));
        let roots = self.project.roots_reading(|file| wanted.contains(file));
        let loaded = self.project.evaluate_alone(roots.iter().copied(), |loaded| loaded)?;
        let errors = roots.iter().zip(&loaded).filter_map(|(root, loaded)| {
            let all = loaded.as_ref().map_or_else(Error::diagnostics, Records::diagnostics);
            let error = all.iter().find(|it| it.is_error())?;
            let file = error.location().map_or(*root, |at| at.path());
            Some((file.strip_prefix(top).unwrap_or(file).to_owned(), error.clone()))
        });
        Ok((document(loaded.iter().flatten())?, errors.collect()))
    }
}
