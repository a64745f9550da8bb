//! Publishing diagnostics, and offering their fixes.

use std::rc::{Rc, Weak};

use indexmap::{IndexMap, IndexSet};
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, DiagnosticRelatedInformation,
    DiagnosticSeverity, DiagnosticTag, NumberOrString, PublishDiagnosticsParams, Uri,
    WorkspaceEdit,
};

use super::document::Document;
use super::state::{Answer, State};
use super::transport;
use crate::cli::report::with_flags;
use crate::diagnostic::Cause;
use crate::ide::{self, Analysis, Place};
use crate::source::is_built;
use crate::{Diagnostic, Location, Severity};

const NO_MLIR: &str = "MLIR's .td files are not part of tdr. Get them with `tdr fetch 22`, or add \
    `mlir/include` of any LLVM checkout to the setting `includeDirs`";

type List = Vec<lsp_types::Diagnostic>;

#[derive(Default)]
pub(super) struct Publisher {
    reports: IndexMap<Uri, Report>,
    /// What the editor shows for files that are not open.
    elsewhere: IndexMap<Uri, List>,
    /// After a fault, polling would only repeat it.
    has_failed: bool,
}

/// What the analysis of one open document has found.
struct Report {
    document: Weak<Document>,
    analysis: Weak<Analysis>,
    own: List,
    elsewhere: Vec<(Uri, lsp_types::Diagnostic)>,
}

impl Publisher {
    pub fn try_again(&mut self) {
        self.has_failed = false;
    }

    /// Brings the editor up to date, or stops between two documents if there is other work.
    pub fn publish(&mut self, state: &mut State, mut is_needed_elsewhere: impl FnMut() -> bool) {
        if self.has_failed {
            return;
        }
        self.reports.retain(|uri, _| {
            let is_open = state.open.iter().any(|document| document.uri == *uri);
            if !is_open {
                send(uri, Vec::new(), None);
            }
            is_open
        });
        for document in state.open.clone() {
            if is_needed_elsewhere() {
                return;
            }
            if let Err(error) = state.guarded(|state| self.update(state, &document)) {
                transport::warn(format!(
                    "cannot check `{}`: {}",
                    document.path.display(),
                    error.message
                ));
                self.has_failed = true;
            }
        }
        let faults = state.guarded(faults_of_builds).unwrap_or_default();
        self.update_elsewhere(&faults);
    }

    fn update(&mut self, state: &mut State, document: &Rc<Document>) {
        let analysis = state.workspace.analysis(&document.path);
        let identity = analysis.as_ref().map_or_else(|_| Weak::new(), Rc::downgrade);
        let old = self.reports.get(&document.uri);
        let old = old.filter(|old| old.document.as_ptr() == Rc::as_ptr(document));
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
                        (Some(uri), it) if uri != document.uri => elsewhere.push((uri, it)),
                        (_, it) => own.push(it),
                    }
                }
            }
            Err(error) => {
                own.extend(error.diagnostics().iter().map(|it| convert(state, it, Place::of).1))
            }
        }
        if old.is_none_or(|old| old.own != own) {
            send(&document.uri, own.clone(), document.version);
        }
        // The editor does not know that this document depends on what has changed.
        if old.is_some() && analysis.is_ok() {
            for drawn in ["semanticTokens", "inlayHint"] {
                if state.client.can(&format!("workspace/{drawn}/refreshSupport")) {
                    transport::ask(&format!("workspace/{drawn}/refresh"), Default::default());
                }
            }
        }
        self.elsewhere.shift_remove(&document.uri);
        let report =
            Report { document: Rc::downgrade(document), analysis: identity, own, elsewhere };
        self.reports.insert(document.uri.clone(), report);
    }

    fn update_elsewhere(&mut self, faults: &[(Uri, lsp_types::Diagnostic)]) {
        let mut lists = IndexMap::<Uri, List>::new();
        let found = self.reports.values().flat_map(|report| &report.elsewhere).chain(faults);
        for (uri, diagnostic) in found.filter(|(uri, _)| !self.reports.contains_key(uri)) {
            let list = lists.entry(uri.clone()).or_default();
            list.extend((!list.contains(diagnostic)).then(|| diagnostic.clone()));
        }
        for uri in IndexSet::<&Uri>::from_iter(lists.keys().chain(self.elsewhere.keys())) {
            if lists.get(uri) != self.elsewhere.get(uri) {
                send(uri, lists.get(uri).cloned().unwrap_or_default(), None);
            }
        }
        self.elsewhere = lists;
    }
}

fn faults_of_builds(state: &mut State) -> Vec<(Uri, lsp_types::Diagnostic)> {
    let faults = state.workspace.faults_of_builds();
    let converted = faults.iter().map(|fault| convert(state, fault, Place::of));
    converted.filter_map(|(uri, fault)| Some((uri?, fault))).collect()
}

fn send(uri: &Uri, list: List, version: Option<i32>) {
    transport::notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
        uri.clone(),
        list,
        version,
    ));
}

/// Also gives its file, if it has a place.
fn convert(
    state: &mut State,
    diagnostic: &Diagnostic,
    place: impl Fn(&Location) -> Place,
) -> (Option<Uri>, lsp_types::Diagnostic) {
    let location = diagnostic.location().and_then(|at| state.location(place(at)));
    let steps = Vec::from_iter(diagnostic.trace().filter_map(|(message, at)| {
        Some(DiagnosticRelatedInformation {
            location: state.location(place(at))?,
            message: message.into(),
        })
    }));
    let is_unused = diagnostic.lint().is_some_and(|lint| lint.starts_with("unused-"));
    let converted = lsp_types::Diagnostic {
        range: location.as_ref().map(|it| it.range).unwrap_or_default(),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: diagnostic.lint().map(|lint| NumberOrString::String(lint.into())),
        source: Some("tdr".into()),
        message: message(diagnostic),
        related_information: Some(steps).filter(|steps| !steps.is_empty()),
        tags: is_unused.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    };
    (location.map(|it| it.uri), converted)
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
    let mut actions = IndexMap::new();
    for diagnostic in state.findings(&analysis).iter().filter(is_on_the_lines) {
        for fix in ide::fixes(diagnostic, document.syntax(), is_here) {
            let edit = document.replace(fix.range.clone(), &fix.text);
            let action =
                actions.entry((fix.title.clone(), fix.range)).or_insert_with(|| CodeAction {
                    title: fix.title,
                    kind: Some(CodeActionKind::QUICKFIX),
                    edit: Some(WorkspaceEdit::new([(document.uri.clone(), vec![edit])].into())),
                    ..CodeAction::default()
                });
            let mended = convert(state, diagnostic, |at| analysis.place(at)).1;
            action.diagnostics.get_or_insert_default().push(mended);
        }
    }
    Ok(Some(actions.into_values().map(Into::into).collect()))
}
