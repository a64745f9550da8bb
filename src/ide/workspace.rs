//! The files that an editor works on, and the evaluations that are kept for them.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::Analysis;
use super::buffers::{Buffers, Reading};
use super::made_names::MadeNames;
use crate::diagnostic::{Diagnostic, Error, Namespace};
use crate::limits::{Limits, Stop};
use crate::loader::{CommonWork, Loader, Unincluded};
use crate::project::{Project, Root};
use crate::source::real_path;

/// One of LLVM's largest targets takes some hundred MiB.
const MOST_ANALYSES_KEPT: usize = 8;
const MOST_ROOTS_TRIED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// The folders of the projects. Without any, each file's own folder is one.
    pub folders: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    pub compile_commands: Vec<PathBuf>,
    pub limits: Limits,
    /// Whether includes are also sought where [`Loader::search_environment`] says.
    pub searches_environment: bool,
}

/// Its thread needs a stack of [`Workspace::stack_size`].
pub(crate) struct Workspace {
    settings: Settings,
    pub(super) buffers: Buffers,
    loader: Loader,
    /// By real folder.
    projects: IndexMap<PathBuf, Project>,
    common: CommonWork,
    last_changed: PathBuf,
    /// The one that was used last stands last.
    analyses: IndexMap<Root, Rc<Analysis>>,
    /// For each root that a search of symbols has needed.
    pub(super) made_names: IndexMap<Root, MadeNames>,
}

impl Workspace {
    /// While `stop` is wanted, evaluations fail, and nothing of them is kept.
    pub fn new(settings: Settings, stop: Stop) -> Self {
        Self::over(Buffers::default(), settings, stop)
    }

    fn over(buffers: Buffers, settings: Settings, stop: Stop) -> Self {
        buffers.readings().iter().for_each(|reading| buffers.forget(&reading.path));
        let loader = Loader::new().lookup(buffers.clone()).limits(settings.limits);
        let loader = settings.include_dirs.iter().fold(loader, Loader::include_dir);
        let loader = settings.macros.iter().fold(loader, Loader::define);
        let loader =
            if settings.searches_environment { loader.search_environment() } else { loader };
        let (projects, analyses, last_changed, made_names) = Default::default();
        Workspace {
            settings,
            buffers,
            loader,
            projects,
            common: CommonWork::for_editor(stop),
            last_changed,
            analyses,
            made_names,
        }
    }

    pub fn stack_size() -> usize {
        crate::threads::USUAL_STACK + CommonWork::stack_size()
    }

    /// Keeps only the buffers.
    pub fn configure(&mut self, settings: Settings) {
        *self = Self::over(self.buffers.clone(), settings, self.common.stop.clone());
    }

    pub fn reset(&mut self) {
        self.configure(self.settings.clone());
    }

    /// Opens or changes a file. Nothing is evaluated yet.
    pub fn set_text(&mut self, path: &Path, text: &str) {
        let path = real_path(path);
        self.common.expect_edits(&path);
        let was_open = self.buffers.replace(&path, Some(self.buffers.buffer_of(text))).is_some();
        // A file that is not saved yet is as new to a project as one that has just been.
        let text = self.buffers.text(&path).filter(|_| was_open);
        self.update_projects(&path, text.as_deref().map(String::as_str));
    }

    pub fn close(&mut self, path: &Path) {
        let path = real_path(path);
        self.buffers.replace(&path, None);
        self.update_projects(&path, None);
    }

    /// For a change that a file's time and size may not show, or a file that is new.
    pub fn changed_on_disk(&mut self, path: &Path) {
        let path = real_path(path);
        if self.buffers.open_files().contains(&path) {
            return;
        }
        let is_it = |reading: &Reading| reading.real.starts_with(&path);
        self.analyses.retain(|_, analysis| !analysis.readings.iter().any(is_it));
        self.made_names.retain(|_, made| !made.readings.iter().any(is_it));
        self.buffers.readings().into_iter().filter(is_it).for_each(|it| self.forget(&it.path));
        self.update_projects(&path, None);
    }

    /// Looks for changes in all files that were read. Gives whether an analysis is out of date.
    pub fn refresh(&mut self) -> bool {
        let (count, open) = (self.analyses.len(), self.buffers.open_files());
        let mut changed = self.buffers.readings();
        changed.retain(|it| !open.contains(&it.real) && !self.buffers.is_current(it));
        changed.iter().for_each(|reading| self.changed_on_disk(&reading.real));
        let Workspace { analyses, buffers, .. } = self;
        analyses.retain(|_, analysis| analysis.readings.iter().all(|it| buffers.is_current(it)));
        !changed.is_empty() || self.analyses.len() < count
    }

    fn forget(&mut self, path: &Path) {
        self.common.forget(path);
        self.buffers.forget(path);
    }

    fn update_projects(&mut self, path: &Path, text: Option<&str>) {
        let is_more_typing = text.is_some() && self.last_changed == path;
        if !is_more_typing {
            self.last_changed = path.to_owned();
            self.common.forget_definers();
        }
        self.projects.values_mut().for_each(|project| _ = project.update(path, text));
    }

    pub fn text(&self, path: &Path) -> Option<Arc<String>> {
        self.buffers.text(&real_path(path))
    }

    /// The folders where an include in this file is sought, in order.
    pub fn include_dirs(&mut self, path: &Path) -> Vec<PathBuf> {
        let path = real_path(path);
        let root = self.root_for(&path);
        let search = root.configure(self.loader.clone()).search(root.path());
        let folders = search.folders(&path).map(|folder| real_path(&Path::new(".").join(folder)));
        IndexSet::<PathBuf>::from_iter(folders).into_iter().collect()
    }

    /// The `most` names of the lowest `rank` that another include in this file could bring.
    pub(super) fn unincluded(
        &mut self,
        path: &Path,
        rank: impl Fn(Namespace, &str) -> Option<u8>,
        most: usize,
    ) -> Vec<Unincluded> {
        let (root, Ok(analysis)) = self.first_reader(path) else { return Vec::new() };
        let Some(file) = analysis.file(path) else { return Vec::new() };
        let loader = root.configure(self.loader.clone());
        loader.unincluded((&analysis.records().sources, &file.path), &self.common, rank, most)
    }

    /// Those whose analyses are kept.
    pub(super) fn roots_in_use(&self) -> Vec<Root> {
        self.analyses.keys().cloned().collect()
    }

    /// The projects, each with its folder. They are opened when first needed.
    pub(super) fn projects(&mut self) -> &mut IndexMap<PathBuf, Project> {
        for folder in self.settings.folders.clone() {
            self.open_project(real_path(&folder));
        }
        &mut self.projects
    }

    /// What is wrong with the manifests and compile commands of the projects that are in use.
    pub fn faults_of_builds(&self) -> Vec<Diagnostic> {
        self.projects.values().flat_map(Project::faults).cloned().collect()
    }

    fn open_project(&mut self, folder: PathBuf) -> &mut Project {
        self.projects.entry(folder).or_insert_with_key(|folder| {
            let mut project = Project::open(&self.loader, folder);
            self.settings.compile_commands.iter().for_each(|it| project.add_compile_commands(it));
            project
        })
    }

    /// The innermost that holds the file, or else the first.
    fn project_for(&mut self, path: &Path) -> &mut Project {
        // To look into an included library must not make it a project, whose files may be changed.
        let is_library = self.analyses.values().any(|analysis| analysis.file(path).is_some());
        let is_guest = is_library || !self.settings.folders.is_empty();
        let mut folders = self.projects().keys();
        let holder = folders.clone().filter(|it| path.starts_with(it)).max();
        let folder = holder.or(folders.next().filter(|_| is_guest)).map(PathBuf::as_path);
        let folder = folder.or(path.parent()).unwrap_or(path).to_owned();
        self.open_project(folder)
    }

    /// The root that the file is analysed through.
    pub(super) fn root_for(&mut self, path: &Path) -> Root {
        let roots = self.project_for(path).roots_including(path);
        let is_open =
            |root: &&Root| self.analyses.get(*root).is_some_and(|it| it.file(path).is_some());
        match roots.iter().find(is_open) {
            Some(root) => root.clone(),
            None => self.first_reader(path).0,
        }
    }

    /// Evaluates a root that reads the file. The result is kept until something that it read changes.
    pub fn analysis(&mut self, path: &Path) -> Result<Rc<Analysis>, Error> {
        self.first_reader(&real_path(path)).1
    }

    fn first_reader(&mut self, path: &Path) -> (Root, Result<Rc<Analysis>, Error>) {
        // A directive or an early end may keep a root from a file that its text includes.
        for root in self.project_for(path).roots_including(path).into_iter().take(MOST_ROOTS_TRIED)
        {
            if let Ok(analysis) = self.analysis_of(&root)
                && analysis.file(path).is_some()
            {
                return (root, Ok(analysis));
            }
        }
        let root = self.project_for(path).alone(path);
        let analysis = self.analysis_of(&root);
        (root, analysis)
    }

    fn analysis_of(&mut self, root: &Root) -> Result<Rc<Analysis>, Error> {
        let kept = self.analyses.shift_remove(root).filter(|it| self.is_current(it));
        let analysis = kept.map_or_else(|| self.evaluate(root).map(Rc::new), Ok)?;
        self.analyses.insert(root.clone(), analysis.clone());
        if self.analyses.len() > MOST_ANALYSES_KEPT.max(self.buffers.open_files().len()) {
            self.analyses.shift_remove_index(0);
        }
        Ok(analysis)
    }

    fn is_current(&self, analysis: &Analysis) -> bool {
        analysis.readings.iter().all(|reading| self.buffers.is_current(reading))
    }

    /// For a glance at many roots, which should not displace those of the open files.
    pub(super) fn glance_at(&mut self, root: &Root) -> Result<Rc<Analysis>, Error> {
        let kept = self.analyses.get(root).filter(|it| self.is_current(it)).cloned();
        kept.map_or_else(|| self.evaluate(root).map(Rc::new), Ok)
    }

    pub(super) fn evaluate(&mut self, root: &Root) -> Result<Analysis, Error> {
        self.evaluate_defining(root, &[])
    }

    pub(super) fn evaluate_defining(
        &mut self,
        root: &Root,
        macros: &[&str],
    ) -> Result<Analysis, Error> {
        let stopped = || Err(Diagnostic::error("the evaluation was stopped").into());
        if self.common.stop.is_wanted() {
            return stopped();
        }
        for path in self.common.texts.paths() {
            if !self.buffers.reading(&path).is_some_and(|it| self.buffers.is_current(&it)) {
                self.forget(&path);
            }
        }
        self.buffers.take_misses();
        let loader = macros.iter().copied().fold(self.loader.clone(), Loader::define);
        let run = root.configure(loader).run(root.path(), &self.common)?;
        if run.stopped_early && self.common.stop.is_wanted() {
            return stopped();
        }
        let read = run.records.files().filter_map(|path| self.buffers.reading(path));
        let readings = read.chain(self.buffers.take_misses()).collect();
        Ok(Analysis::new(run, readings))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::sample::Sample;

    const NONE: [&str; 0] = [];

    #[test]
    fn buffers_and_changes_on_disk_reach_a_root() {
        let mut sample = Sample::of("include \"new.td\"\ndef D : A;");
        assert_eq!(sample.messages("a.td"), ["cannot find the include `new.td`"]);
        sample.edit("new.td", "\u{feff}class A;\r\n");
        assert_eq!(sample.messages("a.td"), NONE);
        let kept = sample.workspace.analysis(&sample.path("a.td")).unwrap();
        assert!(Rc::ptr_eq(&kept, &sample.workspace.analysis(&sample.path("new.td")).unwrap()));

        sample.save("new.td", "class B;");
        assert_eq!(sample.messages("a.td"), NONE);
        sample.workspace.close(&sample.path("new.td"));
        assert_eq!(sample.messages("a.td"), ["class `A` is not defined"]);
        sample.save("new.td", "class A {}");
        assert!(sample.workspace.refresh());
        assert_eq!(sample.messages("a.td"), NONE);
        assert!(!sample.workspace.refresh());
    }

    #[test]
    fn an_edit_of_any_file_gives_what_a_batch_run_gives() {
        let names = ["a.td", "b.td", "c.td"];
        let defs = |file: usize, value: usize| {
            let def =
                |index| format!("def D{file}_{index} {{ int x = !add(v{file}, {index}); }}\n");
            let before = file.checked_sub(1).map_or("0".into(), |file| format!("D{file}_9.x"));
            format!("defvar v{file} = !add({before}, {value});")
                + &String::from_iter((0..70).map(def))
        };
        let root = String::from_iter(names.map(|name| format!("include \"{name}\"\n")));
        let mut sample = Sample::new(&[("root.td", &root)]);
        (0..3).for_each(|file| sample.save(names[file], &defs(file, 0)));
        let mut batch = Loader::new();
        for (round, file) in [2, 2, 2, 1, 1, 2, 0, 2, 2, 1, 0, 0].into_iter().enumerate() {
            // Texts of one length get the very spans of those that they replace.
            sample.edit(names[file], &defs(file, round % 10));
            batch = batch.source(sample.path(names[file]), defs(file, round % 10));
            let analysis = sample.workspace.analysis(&sample.path(names[file])).unwrap();
            let dump =
                |all: &crate::records::Records| Vec::from_iter(all.defs().map(|it| it.to_string()));
            assert_eq!(
                dump(analysis.records()),
                dump(&batch.load(sample.path("root.td")).unwrap())
            );
        }
    }

    #[test]
    fn the_hint_for_an_unknown_name_follows_the_other_files() {
        let mut sample = Sample::new(&[("a.td", ""), ("base.td", ""), ("b.td", "class Bee;")]);
        let hint = |sample: &mut Sample, name: &str| {
            sample.edit("a.td", &format!("include \"base.td\"\ndef D : {name};"));
            let analysis = sample.workspace.analysis(&sample.path("a.td")).unwrap();
            String::from_iter(analysis.records().diagnostics()[0].hints())
        };
        assert_eq!(hint(&mut sample, "Wasp"), "");
        assert!(hint(&mut sample, "Bee").contains("include \"b.td\""));
        sample.edit("b.td", "class Wasp;");
        assert!(hint(&mut sample, "Wasp").contains("include \"b.td\""));
    }

    #[test]
    fn runaway_input_ends_with_an_error() {
        let thread = std::thread::Builder::new().stack_size(Workspace::stack_size());
        thread.spawn(run_away).unwrap().join().unwrap();
    }

    fn run_away() {
        let mut sample =
            Sample::of("class @1A<int n> { int x = A<!add(n, 1)>.x; } def D : @2A<0>;");
        assert!(sample.messages("a.td")[0].contains("exceeds the"));
        let (path, offset) = sample.at('2');
        assert_eq!(sample.workspace.definition(&path, offset), sample.marked('1'));
    }
}
