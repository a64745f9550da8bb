//! Workspaces for tests, from texts with marks in them.

use std::path::PathBuf;

use super::{Place, Settings, Workspace};
use crate::source::real_path;

/// In its texts, `@` and one character mark the name that follows.
pub(super) struct Sample {
    pub workspace: Workspace,
    pub marks: Vec<(char, Place)>,
    folder: tempfile::TempDir,
}

impl Sample {
    /// The files are saved in a project's folder, and none is open.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings { folders: vec![folder.path().into()], ..Settings::default() };
        let workspace = Workspace::new(settings, Default::default());
        let mut sample = Sample { workspace, marks: Vec::new(), folder };
        files.iter().for_each(|(name, text)| sample.save(name, text));
        sample
    }

    /// The same, with the miniature MLIR outside the project.
    pub fn with_mlir(files: &[(&str, &str)]) -> Self {
        let mut sample = Sample::new(files);
        let include_dirs = vec![concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods").into()];
        let folders = vec![sample.folder.path().into()];
        sample.workspace.configure(Settings { folders, include_dirs, ..Settings::default() });
        sample
    }

    pub fn of(text: &str) -> Self {
        Sample::new(&[("a.td", text)])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        real_path(&self.folder.path().join(name))
    }

    pub fn save(&mut self, name: &str, marked: &str) {
        let text = self.unmark(name, marked);
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn edit(&mut self, name: &str, marked: &str) {
        let text = self.unmark(name, marked);
        self.workspace.set_text(&self.path(name), &text);
    }

    fn unmark(&mut self, name: &str, marked: &str) -> String {
        let (path, mut parts) = (self.path(name), marked.split('@'));
        self.marks.retain(|(_, place)| place.path != path);
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (mark, rest) = (part.chars().next().unwrap(), &part[1..]);
            let length = rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'_');
            let range = text.len()..text.len() + length.count();
            self.marks.push((mark, Place { path: path.clone(), range }));
            text += rest;
        }
        text
    }

    /// In the order that they were written.
    pub fn marked(&self, mark: char) -> Vec<Place> {
        self.marks.iter().filter(|it| it.0 == mark).map(|it| it.1.clone()).collect()
    }

    pub fn at(&self, mark: char) -> (PathBuf, usize) {
        let Place { path, range } = self.marked(mark).remove(0);
        (path, range.start)
    }

    /// The messages of the root that reads this file.
    pub fn messages(&mut self, name: &str) -> Vec<String> {
        let analysis = self.workspace.analysis(&self.path(name)).unwrap();
        analysis.records().diagnostics().iter().map(|it| it.message().to_owned()).collect()
    }
}
