//! The loop: messages in their order, and diagnostics whenever none is waiting.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Request, RequestId, Response};
use lsp_types::{
    DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DidSaveTextDocumentParams, WorkspaceFolder,
};
use serde_json::{Value, from_value, json};

use super::diagnostics::Publisher;
use super::inbox::{Inbox, Interruption, Work};
use super::settings::{Args, Configuration};
use super::state::{Answer, State, refusal};
use super::transport::Incoming;
use super::{requests, transport, uri};
use crate::source::Fetched;

/// How often an idle server looks whether the files that it has read have changed. No editor
/// watches those outside its folders, and some watch none.
const POLL: Duration = Duration::from_secs(1);
const WATCHED: [&str; 4] =
    ["**/*.td", "**/tdr.toml", "**/tablegen_compile_commands.yml", "**/.gitignore"];

pub(super) fn serve(args: Args) -> io::Result<()> {
    let inbox = Inbox::new(transport::listen()?);
    let (mut server, mut is_shut_down) = (None::<Server>, false);
    loop {
        if let Some(server) = server.as_mut().filter(|_| inbox.is_empty()) {
            server.publisher.publish(&mut server.state, &inbox);
        }
        let message = match inbox.next_within(POLL) {
            Some(Incoming::Message(message)) => message,
            Some(Incoming::End(outcome)) => return outcome,
            Some(Incoming::Malformed(message)) => {
                message.answer();
                continue;
            }
            None => {
                server.iter_mut().for_each(Server::look_at_disk);
                continue;
            }
        };
        match message {
            Message::Notification(it) if it.method == "exit" && is_shut_down => return Ok(()),
            Message::Notification(it) if it.method == "exit" => {
                return Err(io::Error::other("`exit` came before `shutdown`"));
            }
            Message::Notification(it) => {
                if let Some(Err(error)) =
                    server.as_mut().map(|server| server.hear(&it.method, it.params))
                {
                    transport::log(format!("`{}` was not understood: {error}", it.method));
                }
            }
            Message::Response(it) => server.iter_mut().for_each(|server| server.receive(&it)),
            Message::Request(Request { id, method, params }) => {
                let response_result = match (method.as_str(), &mut server) {
                    _ if is_shut_down => {
                        Err(refusal(ErrorCode::InvalidRequest, "after `shutdown`"))
                    }
                    ("initialize", None) => {
                        let state = State::new(params, inbox.stop());
                        let client = &server.insert(Server::new(&args, state)).state.client;
                        Ok(requests::capabilities(client))
                    }
                    ("initialize", Some(_)) => {
                        Err(refusal(ErrorCode::InvalidRequest, "a second `initialize`"))
                    }
                    (_, None) => {
                        Err(refusal(ErrorCode::ServerNotInitialized, "before `initialize`"))
                    }
                    ("shutdown", _) => {
                        (server, is_shut_down) = (None, true);
                        Ok(Value::Null)
                    }
                    (_, Some(server)) => {
                        inbox.begin(Work::Request(id.clone()));
                        server.answer(&method, params, &inbox)
                    }
                };
                transport::send(Response { id, response_result });
            }
        }
    }
}

fn still_wanted(inbox: &Inbox) -> Answer<()> {
    let reason = match inbox.interruption() {
        None => return Ok(()),
        Some(Interruption::Cancelled) => "the request was cancelled",
        Some(Interruption::Overtaken) => "the evaluation took too long, and an edit has ended it",
    };
    Err(refusal(ErrorCode::RequestCanceled, reason))
}

struct Server<'a> {
    args: &'a Args,
    state: State,
    publisher: Publisher,
    folders: Vec<PathBuf>,
    /// The editor's section `tdr`.
    settings: Value,
    /// The request for that section, while it has no answer.
    asking: Option<RequestId>,
    /// What `tdr fetch` had got at the last look. A diagnostic may have asked the user to run it.
    fetched: Vec<PathBuf>,
}

impl<'a> Server<'a> {
    fn new(args: &'a Args, state: State) -> Self {
        let folders = state.client.folders();
        Server {
            args,
            state,
            publisher: Publisher::default(),
            folders,
            settings: Value::Null,
            asking: None,
            fetched: Fetched::default().folders().to_vec(),
        }
    }

    fn answer(&mut self, method: &str, mut params: Value, inbox: &Inbox) -> Answer<Value> {
        still_wanted(inbox)?;
        self.state.spellings.read(&mut params, false);
        let answer = self.state.guarded(|state| requests::answer(state, method, params))?;
        let mut answer = still_wanted(inbox).and(answer)?;
        self.state.spellings.restore(&mut answer);
        Ok(answer)
    }

    fn hear(&mut self, method: &str, mut params: Value) -> serde_json::Result<()> {
        self.state.spellings.read(&mut params, method == "textDocument/didOpen");
        match method {
            "initialized" => {
                self.configure();
                self.ask_for_settings();
                if self.state.client.can("workspace/didChangeWatchedFiles/dynamicRegistration") {
                    let watchers = WATCHED.map(|pattern| json!({ "globPattern": pattern }));
                    let registration = json!({
                        "id": "files",
                        "method": "workspace/didChangeWatchedFiles",
                        "registerOptions": { "watchers": watchers },
                    });
                    transport::ask(
                        "client/registerCapability",
                        json!({ "registrations": [registration] }),
                    );
                }
            }
            "textDocument/didOpen" => {
                let params: DidOpenTextDocumentParams = from_value(params)?;
                self.apply(|state| state.open(params.text_document));
            }
            "textDocument/didChange" => {
                let params = from_value(params)?;
                self.apply(|state| state.change(params));
            }
            "textDocument/didClose" => {
                let params: DidCloseTextDocumentParams = from_value(params)?;
                self.apply(|state| state.close(&params.text_document.uri));
            }
            "textDocument/didSave" => {
                self.changed_on_disk([from_value::<DidSaveTextDocumentParams>(params)?
                    .text_document
                    .uri]);
            }
            "workspace/didChangeWatchedFiles" => {
                let changes = from_value::<DidChangeWatchedFilesParams>(params)?.changes;
                self.changed_on_disk(changes.into_iter().map(|change| change.uri));
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = from_value::<DidChangeWorkspaceFoldersParams>(params)?.event;
                let path = |folder: &WorkspaceFolder| uri::to_path(folder.uri.as_str());
                self.folders
                    .retain(|old| event.removed.iter().filter_map(path).all(|it| it != *old));
                self.folders.extend(event.added.iter().filter_map(path));
                self.configure();
            }
            "workspace/didChangeConfiguration" => match params.pointer_mut("/settings/tdr") {
                Some(settings) => self.adopt(settings),
                None => self.ask_for_settings(),
            },
            _ => {}
        }
        Ok(())
    }

    fn receive(&mut self, response: &Response) {
        if self.asking.take_if(|id| *id == response.id).is_some()
            && let Ok(sections) = &response.response_result
        {
            self.adopt(&sections[0]);
        }
    }

    fn ask_for_settings(&mut self) {
        let section = json!({ "items": [{ "section": "tdr" }] });
        let can_ask = self.state.client.can("workspace/configuration");
        self.asking = can_ask.then(|| transport::ask("workspace/configuration", section));
    }

    fn adopt(&mut self, settings: &Value) {
        if *settings != self.settings {
            self.settings = settings.clone();
            self.configure();
        }
    }

    fn configure(&mut self) {
        let layers = [self.state.client.options(), &self.settings];
        let configuration = Configuration::read(self.args, &self.folders, layers);
        self.apply(|state| state.configure(configuration));
    }

    fn look_at_disk(&mut self) {
        let fetched = Fetched::default().folders().to_vec();
        if std::mem::replace(&mut self.fetched, fetched) != self.fetched {
            self.apply(|state| state.workspace.reset());
        }
        if self.state.guarded(|state| state.workspace.refresh()).unwrap_or(false) {
            self.publisher.try_again();
        }
    }

    fn changed_on_disk(&mut self, uris: impl IntoIterator<Item = lsp_types::Uri>) {
        let paths = uris.into_iter().filter_map(|it| uri::to_path(it.as_str()));
        self.apply(|state| paths.for_each(|path| state.workspace.changed_on_disk(&path)));
    }

    fn apply(&mut self, change: impl FnOnce(&mut State)) {
        if let Err(error) = self.state.guarded(change) {
            transport::log(error.message);
        }
        self.publisher.try_again();
    }
}
