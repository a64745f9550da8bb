//! The open documents, and the workspace that follows them.

use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use lsp_server::{ErrorCode, ResponseError};
use lsp_types::{
    DidChangeTextDocumentParams, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    TextDocumentEdit, TextDocumentItem, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::client::Client;
use super::document::Document;
use super::lines::Encoding;
use super::settings::Configuration;
use super::uri::{self, Spellings};
use crate::diagnostic::Diagnostic;
use crate::ide::{self, Analysis, Place, Workspace};
use crate::limits::Stop;
use crate::ods::Checker;
use crate::source::real_path;

pub(super) type Answer<T> = Result<T, ResponseError>;

pub(super) fn refusal(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

/// For a sound request that cannot be carried out. The editor shows the reason.
pub(super) fn failure(reason: impl ToString) -> ResponseError {
    refusal(ErrorCode::RequestFailed, reason)
}

pub(super) struct State {
    pub client: Client,
    pub spellings: Spellings,
    pub encoding: Encoding,
    pub workspace: Workspace,
    /// The one that changed last comes first.
    pub open: Vec<Rc<Document>>,
    /// Each folder of the workspace as the editor spells it, and its real path.
    folders: Vec<(PathBuf, PathBuf)>,
    checker: Checker,
    checked: Vec<(Weak<Analysis>, Rc<[Diagnostic]>)>,
    /// The files that the current answer has named.
    named: FxHashMap<PathBuf, Rc<Document>>,
}

impl State {
    /// Takes the parameters of `initialize`.
    pub fn new(mut params: Value, stop: Stop) -> Self {
        let mut spellings = Spellings::default();
        spellings.read(&mut params, false);
        let client = Client(params);
        State {
            encoding: client.encoding().0,
            client,
            spellings,
            workspace: Workspace::new(Default::default(), stop),
            open: Vec::new(),
            folders: Vec::new(),
            checker: Checker::new(),
            checked: Vec::new(),
            named: FxHashMap::default(),
        }
    }

    pub fn configure(&mut self, Configuration { workspace, checker }: Configuration) {
        self.folders = workspace.folders.iter().map(|it| (it.clone(), real_path(it))).collect();
        self.workspace.configure(workspace);
        self.checker = checker;
        self.checked.clear();
    }

    /// Runs one piece of work. If that panics, all is dropped that it may have left half done.
    pub fn guarded<T>(&mut self, work: impl FnOnce(&mut State) -> T) -> Answer<T> {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(self)));
        self.named.clear();
        outcome.map_err(|panic| {
            self.workspace.reset();
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            refusal(ErrorCode::InternalError, format!("this is a fault in tdr: {text}"))
        })
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = uri::to_path(uri.as_str())
            .unwrap_or_else(|| Path::new("/<unsaved>").join(uri::escaped(uri.as_str())));
        self.put(Rc::new(Document::new(uri, path, Some(version), text, self.encoding)));
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let (uri, version) = (&params.text_document.uri, params.text_document.version);
        let Some(mut document) = self.opened(uri) else { return };
        for change in params.content_changes {
            document = Rc::new(document.edited(change, version, self.encoding));
        }
        self.put(document);
    }

    fn put(&mut self, document: Rc<Document>) {
        self.open.retain(|other| other.uri != document.uri);
        self.open.insert(0, document.clone());
        self.workspace.set_text(&document.path, document.lines.text());
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(closed) = self.opened(uri) else { return };
        self.open.retain(|other| other.uri != *uri);
        match self.open.iter().find(|other| other.real_path == closed.real_path) {
            Some(twin) => self.workspace.set_text(&twin.path, twin.lines.text()),
            None => self.workspace.close(&closed.path),
        }
    }

    fn opened(&self, uri: &Uri) -> Option<Rc<Document>> {
        self.open.iter().find(|document| document.uri == *uri).cloned()
    }

    pub fn document(&mut self, uri: &Uri) -> Answer<Rc<Document>> {
        let unknown =
            || refusal(ErrorCode::InvalidParams, format!("cannot read `{}`", uri.as_str()));
        let opened = self.opened(uri);
        opened
            .or_else(|| self.document_at(&real_path(&uri::to_path(uri.as_str())?)))
            .ok_or_else(unknown)
    }

    pub fn cursor(&mut self, at: &TextDocumentPositionParams) -> Answer<(Rc<Document>, usize)> {
        let document = self.document(&at.text_document.uri)?;
        let offset = document.lines.offset(at.position);
        Ok((document, offset))
    }

    /// A file gets the URI under which the editor has it, or would have it.
    pub fn document_at(&mut self, real_path: &Path) -> Option<Rc<Document>> {
        let open = self.open.iter().find(|document| document.real_path == real_path);
        if let Some(known) = open.or_else(|| self.named.get(real_path)) {
            return Some(known.clone());
        }
        let path = self.as_the_editor_has_it(real_path);
        let text = self.workspace.text(real_path)?.to_string();
        let document =
            Rc::new(Document::new(uri::from_path(&path)?, path, None, text, self.encoding));
        self.named.insert(real_path.to_owned(), document.clone());
        Some(document)
    }

    /// For a file that is not open.
    pub fn uri_of(&self, real_path: &Path) -> Option<Uri> {
        uri::from_path(&self.as_the_editor_has_it(real_path))
    }

    /// A folder of the workspace may be reached through a link.
    fn as_the_editor_has_it(&self, real_path: &Path) -> PathBuf {
        let respell = |(spelled, real): &(PathBuf, PathBuf)| {
            Some(spelled.join(real_path.strip_prefix(real).ok()?))
        };
        self.folders.iter().find_map(respell).unwrap_or_else(|| real_path.to_owned())
    }

    pub fn location(&mut self, place: Place) -> Option<lsp_types::Location> {
        Some(self.document_at(&place.path)?.location(place.range))
    }

    pub fn analysis(&mut self, document: &Document) -> Answer<Rc<Analysis>> {
        self.workspace.analysis(&document.path).map_err(failure)
    }

    /// With the versions of the texts if the editor takes them, so that it refuses stale edits.
    pub fn workspace_edit(
        &self,
        edits: impl IntoIterator<Item = (Rc<Document>, Vec<TextEdit>)>,
    ) -> WorkspaceEdit {
        let edits = edits.into_iter();
        if !self.client.can("workspace/workspaceEdit/documentChanges") {
            return WorkspaceEdit::new(edits.map(|(it, edits)| (it.uri.clone(), edits)).collect());
        }
        let versioned = edits.map(|(document, edits)| TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier {
                uri: document.uri.clone(),
                version: document.version,
            },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        });
        let document_changes = Some(DocumentChanges::Edits(versioned.collect()));
        WorkspaceEdit { document_changes, ..WorkspaceEdit::default() }
    }

    pub fn findings(&mut self, analysis: &Rc<Analysis>) -> Rc<[Diagnostic]> {
        self.checked.retain(|(analysis, _)| analysis.strong_count() > 0);
        let known = self.checked.iter().find(|(it, _)| it.as_ptr() == Rc::as_ptr(analysis));
        known.map(|(_, found)| found.clone()).unwrap_or_else(|| {
            let found = Rc::<[_]>::from(ide::findings(analysis, &self.checker));
            self.checked.push((Rc::downgrade(analysis), found.clone()));
            found
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_answer_and_the_buffers_outlive_it() {
        let mut state = State::new(Value::Null, Stop::default());
        let uri: Uri = "untitled:a".parse().unwrap();
        state.open(TextDocumentItem::new(uri.clone(), String::new(), 1, "def A;".into()));
        let error = state.guarded::<()>(|_| panic!("out of {}", uri.path())).unwrap_err();
        assert_eq!((error.code, &*error.message), (-32603, "this is a fault in tdr: out of a"));
        let document = state.document(&uri).unwrap();
        assert!(state.analysis(&document).unwrap().records().def("A").is_some());
    }
}
