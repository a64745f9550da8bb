//! Publishing diagnostics, and offering their fixes.

use std::path::PathBuf;
use std::rc::{Rc, Weak};

use indexmap::IndexMap;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, DiagnosticRelatedInformation,
    DiagnosticSeverity, DiagnosticTag, NumberOrString, Uri,
};
use serde_json::json;

use super::document::Document;
use super::inbox::{Inbox, Work};
use super::state::{Answer, State};
use super::transport;
use crate::cli::report::with_flags;
use crate::diagnostic::{Cause, Diagnostic, Severity};
use crate::fix::{FileEdit, Planner, is_of_llvm};
use crate::ide::{self, Analysis, Place};
use crate::loader::Loader;
use crate::source::{Location, is_built};

const NO_MLIR: &str = "MLIR's .td files are not part of tdr. Get them with `tdr fetch 22`, or add \
    `mlir/include` of any LLVM checkout to the setting `includeDirs`";

type List = Vec<lsp_types::Diagnostic>;

#[derive(Default)]
pub(super) struct Publisher {
    reports: IndexMap<Uri, Report>,
    /// What the editor shows for files that are not open, by their real paths.
    elsewhere: IndexMap<PathBuf, Shown>,
    /// After a fault, polling would only repeat it.
    has_failed: bool,
}

/// What the analysis of one open document has found.
struct Report {
    document: Weak<Document>,
    real_path: PathBuf,
    analysis: Weak<Analysis>,
    own: Shown,
    elsewhere: Vec<(PathBuf, lsp_types::Diagnostic)>,
}

/// A list that was published.
#[derive(PartialEq)]
struct Shown {
    /// As it was spelled then.
    uri: String,
    list: List,
}

impl Shown {
    fn new(state: &State, uri: &Uri, list: List) -> Self {
        Shown { uri: state.spellings.of(uri.as_str()), list }
    }

    /// Another spelling is cleared first, as the editor may take both for one file.
    fn send(&self, old: Option<&Shown>, version: Option<i32>, state: &State) {
        old.iter().filter(|old| old.uri != self.uri).for_each(|old| old.clear());
        let mut list = json!(self.list);
        state.spellings.restore(&mut list);
        let mut params = json!({ "uri": self.uri, "diagnostics": list });
        version.into_iter().for_each(|version| params["version"] = version.into());
        transport::notify(PublishDiagnostics::METHOD, params);
    }

    fn clear(&self) {
        let params = json!({ "uri": self.uri, "diagnostics": [] });
        transport::notify(PublishDiagnostics::METHOD, params);
    }
}

impl Publisher {
    pub fn try_again(&mut self) {
        self.has_failed = false;
    }

    /// Brings the editor up to date, or stops if there is other work.
    pub fn publish(&mut self, state: &mut State, inbox: &Inbox) {
        if self.has_failed {
            return;
        }
        let mut closed = Vec::new();
        self.reports.retain(|uri, report| {
            let is_open = state.open.iter().any(|document| document.uri == *uri);
            if !is_open {
                report.own.clear();
                closed.push(report.real_path.clone());
            }
            is_open
        });
        // The editor may take another path of a closed file for the one that was cleared.
        self.reports.retain(|_, report| !closed.contains(&report.real_path));
        for document in state.open.clone() {
            if !inbox.is_empty() {
                return;
            }
            inbox.begin(Work::Diagnostics);
            if let Err(error) = state.guarded(|state| self.update(state, &document, inbox)) {
                transport::warn(format!(
                    "cannot check `{}`: {}",
                    document.path.display(),
                    error.message
                ));
                self.has_failed = true;
            }
            if inbox.interruption().is_some() {
                return;
            }
        }
        self.has_failed |= state.guarded(|state| self.update_elsewhere(state)).is_err();
    }

    fn update(&mut self, state: &mut State, document: &Rc<Document>, inbox: &Inbox) {
        let analysis = state.workspace.analysis(&document.path);
        if inbox.interruption().is_some() {
            return;
        }
        let identity = analysis.as_ref().map_or_else(|_| Weak::new(), Rc::downgrade);
        let earlier = self.reports.get(&document.uri);
        let old = earlier.filter(|old| old.document.as_ptr() == Rc::as_ptr(document));
        if analysis.is_ok() && old.is_some_and(|old| old.analysis.ptr_eq(&identity)) {
            return;
        }
        let (mut own, mut elsewhere) = (Vec::new(), Vec::new());
        match &analysis {
            Ok(analysis) => {
                let found = state.findings(analysis);
                let notices = ide::include_notices(analysis, &document.real_path, &found);
                for diagnostic in found.iter().chain(&notices) {
                    match convert(state, diagnostic, |at| analysis.place(at)) {
                        (Some(path), it) if path != document.real_path => {
                            elsewhere.push((path, it))
                        }
                        (_, it) => own.push(it),
                    }
                }
            }
            Err(error) => {
                own.extend(error.diagnostics().iter().map(|it| convert(state, it, Place::of).1))
            }
        }
        let own = Shown::new(state, &document.uri, own);
        let while_closed = self.elsewhere.shift_remove(&document.real_path);
        if old.is_none_or(|old| old.own != own) {
            let replaced = while_closed.as_ref().or(earlier.map(|it| &it.own));
            own.send(replaced, document.version, state);
        }
        // The editor does not know that this document depends on what has changed.
        if old.is_some() && analysis.is_ok() {
            for drawn in ["semanticTokens", "inlayHint"] {
                if state.client.can(&format!("workspace/{drawn}/refreshSupport")) {
                    transport::ask(&format!("workspace/{drawn}/refresh"), Default::default());
                }
            }
        }
        let report = Report {
            document: Rc::downgrade(document),
            real_path: document.real_path.clone(),
            analysis: identity,
            own,
            elsewhere,
        };
        self.reports.insert(document.uri.clone(), report);
    }

    fn update_elsewhere(&mut self, state: &mut State) {
        let faults = faults_of_builds(state);
        let mut lists = IndexMap::<&PathBuf, List>::new();
        let found = self.reports.values().flat_map(|report| &report.elsewhere).chain(&faults);
        let is_closed = |path: &PathBuf| state.open.iter().all(|it| it.real_path != *path);
        for (path, diagnostic) in found.filter(|(path, _)| is_closed(path)) {
            let list = lists.entry(path).or_default();
            list.extend((!list.contains(diagnostic)).then(|| diagnostic.clone()));
        }
        let mut earlier = std::mem::take(&mut self.elsewhere);
        for (path, list) in lists {
            let Some(uri) = state.uri_of(path) else { continue };
            let (shown, old) = (Shown::new(state, &uri, list), earlier.shift_remove(path));
            if old.as_ref() != Some(&shown) {
                shown.send(old.as_ref(), None, state);
            }
            self.elsewhere.insert(path.clone(), shown);
        }
        earlier.values().for_each(Shown::clear);
    }
}

fn faults_of_builds(state: &mut State) -> Vec<(PathBuf, lsp_types::Diagnostic)> {
    let faults = state.workspace.faults_of_builds();
    let converted = faults.iter().map(|fault| convert(state, fault, Place::of));
    converted.filter_map(|(path, fault)| Some((path?, fault))).collect()
}

/// Also gives the real path of its file, if it has a place.
fn convert(
    state: &mut State,
    diagnostic: &Diagnostic,
    place: impl Fn(&Location) -> Place,
) -> (Option<PathBuf>, lsp_types::Diagnostic) {
    let own = diagnostic.location().map(&place);
    let location = own.clone().and_then(|own| state.location(own));
    let takes_steps = state.client.can("textDocument/publishDiagnostics/relatedInformation");
    let (steps, notes) = diagnostic.trace().partition::<Vec<_>, _>(|_| takes_steps);
    let notes = String::from_iter(notes.iter().map(|(note, at)| format!("\n{at}: {note}")));
    let steps = Vec::from_iter(steps.into_iter().filter_map(|(message, at)| {
        Some(DiagnosticRelatedInformation {
            location: state.location(place(at))?,
            message: message.into(),
        })
    }));
    let is_unused = diagnostic.lint().is_some_and(|lint| lint.starts_with("unused-"));
    let is_faded = is_unused && state.client.can("textDocument/publishDiagnostics/tagSupport");
    let converted = lsp_types::Diagnostic {
        range: location.as_ref().map(|it| it.range).unwrap_or_default(),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: diagnostic.lint().map(|lint| NumberOrString::String(lint.into())),
        source: Some("tdr".into()),
        message: message(diagnostic) + &notes,
        related_information: Some(steps).filter(|steps| !steps.is_empty()),
        tags: is_faded.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    };
    (location.and(own).map(|it| it.path), converted)
}

fn message(diagnostic: &Diagnostic) -> String {
    let advised = match diagnostic.cause() {
        Some(Cause::MissingInclude(name)) if name.starts_with("mlir/") && !is_built(name) => {
            diagnostic.clone().with_hint(NO_MLIR)
        }
        Some(Cause::MissingInclude(_)) => diagnostic
            .clone()
            .with_hint("add the folder that holds it to the setting `includeDirs`"),
        _ => with_flags(diagnostic),
    };
    advised.hints().fold(advised.message().to_owned(), |text, hint| text + "\nhelp: " + hint)
}

pub(super) fn code_actions(
    state: &mut State,
    params: CodeActionParams,
) -> Answer<Option<CodeActionResponse>> {
    let document = state.document(&params.text_document.uri)?;
    let is_quick_fix = |kind: &CodeActionKind| ["", "quickfix"].contains(&kind.as_str());
    if params.context.only.is_some_and(|kinds| !kinds.iter().any(is_quick_fix)) {
        return Ok(None);
    }
    let analysis = state.analysis(&document)?;
    let is_here = |at: &Location| analysis.is_in(at, &document.real_path);
    let is_on_the_lines = |diagnostic: &&Diagnostic| {
        let range = diagnostic
            .location()
            .filter(|at| is_here(at))
            .map(|at| document.lines.range(at.range()));
        range.is_some_and(|it| {
            it.start.line <= params.range.end.line && params.range.start.line <= it.end.line
        })
    };
    let disk = Loader::new().search_fetched();
    let may_edit = |at: &Location| is_here(at) || !is_of_llvm(&disk, at);
    let (mut planner, mut actions) = (Planner::new(&may_edit), IndexMap::new());
    for diagnostic in state.findings(&analysis).iter().filter(is_on_the_lines) {
        for fix in diagnostic.fixes() {
            let Some(edits) = planner.plan(diagnostic, fix) else { continue };
            let mut by_file = IndexMap::<_, (Rc<Document>, Vec<_>)>::new();
            let all_fit = edits.iter().try_for_each(|FileEdit { file, splice }| {
                let edited = match is_here(file) {
                    true => document.clone(),
                    false => state.document_at(&analysis.place(file).path)?,
                };
                let edit = edited.replace(splice.range.clone(), &splice.text).ok()?;
                by_file.entry(edited.uri.clone()).or_insert((edited, Vec::new())).1.push(edit);
                Some(())
            });
            // Editors ask for fixes unbidden, so a refusal would be shown again and again.
            let Some(()) = all_fit else { continue };
            let action = actions.entry((fix.title.clone(), edits)).or_insert_with(|| CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                is_preferred: fix.is_safe.then_some(true),
                edit: Some(state.workspace_edit(by_file.into_values())),
                ..CodeAction::default()
            });
            let mended = convert(state, diagnostic, |at| analysis.place(at)).1;
            action.diagnostics.get_or_insert_default().push(mended);
        }
    }
    Ok(Some(actions.into_values().map(Into::into).collect()))
}
