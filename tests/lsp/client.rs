//! An editor, as far as the tests need one.

use std::collections::HashMap;
use std::fs;
use std::io::{BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};

pub const TDR: &str = env!("CARGO_BIN_EXE_tdr");
/// Only a server that hangs meets this.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// The shop of `project`, and the miniature of MLIR's files.
    pub fn shop() -> Self {
        let (folder, repository) = (Folder::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")));
        folder.copy(&repository.join("tests/lsp/project"), "");
        folder.copy(&repository.join("td-corpus/ods/mlir/IR"), "mlir/IR/");
        folder.copy(&repository.join("td-corpus/ods/mlir/Interfaces"), "mlir/Interfaces/");
        folder
    }

    fn copy(&self, from: &Path, prefix: &str) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            self.write(&name, fs::read(entry.path()).unwrap());
        }
    }
}

pub struct Editor {
    pub folder: Folder,
    server: Child,
    stderr: fs::File,
    inbox: Receiver<Message>,
    last_id: i32,
    buffers: HashMap<String, (i32, String)>,
    /// The last that was published for each URI.
    published: HashMap<String, Value>,
    /// The URI and the number of diagnostics of all that was published, in order.
    pub publications: Vec<(String, usize)>,
    /// The server's requests, and its other notifications.
    pub heard: Vec<(String, Value)>,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
}

impl Editor {
    pub fn on(files: &[(&str, &str)]) -> Self {
        Editor::start(Folder::new(files), json!({}))
    }

    pub fn start(folder: Folder, params: Value) -> Self {
        let mut editor = Editor::uninitialized(folder, &[]);
        editor.initialize(params);
        editor
    }

    pub fn uninitialized(folder: Folder, flags: &[&str]) -> Self {
        Editor::spawn(folder, Command::new(TDR).arg("lsp").args(flags))
    }

    pub fn spawn(folder: Folder, command: &mut Command) -> Self {
        let stderr = tempfile::tempfile().unwrap();
        if command.get_envs().all(|(name, _)| name != "TDR_INCLUDE") {
            command.env_remove("TDR_INCLUDE");
        }
        if command.get_current_dir().is_none() {
            fs::create_dir(folder.path(".elsewhere")).unwrap();
            command.current_dir(folder.path(".elsewhere"));
        }
        command.env("TDR_HOME", folder.path(".home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone().unwrap());
        let mut server = command.spawn().unwrap();
        let (sender, inbox) = channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).expect("only the protocol") {
                let _ = sender.send(message);
            }
        });
        let (buffers, published, publications, heard, settings) = Default::default();
        Editor {
            folder,
            server,
            stderr,
            inbox,
            last_id: 0,
            buffers,
            published,
            publications,
            heard,
            settings,
        }
    }

    /// Gives the server's capabilities.
    pub fn initialize(&mut self, mut params: Value) -> Value {
        if params.get("rootUri").is_none() {
            params["rootUri"] = self.uri("").trim_end_matches('/').into();
        }
        if params.get("capabilities").is_none() {
            let diagnostics =
                json!({ "relatedInformation": true, "tagSupport": { "valueSet": [1] } });
            params["capabilities"] =
                json!({ "textDocument": { "publishDiagnostics": diagnostics } });
        }
        let mut answer = self.ask("initialize", params);
        self.tell("initialized", json!({}));
        answer["capabilities"].take()
    }

    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.to_owned();
        }
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/");
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        format!("file:///{}", String::from_iter(path.trim_start_matches('/').bytes().map(escape)))
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.server.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    fn send(&mut self, message: impl Into<Message>) {
        self.send_bytes(&serde_json::to_vec(&message.into()).unwrap());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    pub fn start_asking(&mut self, method: &str, params: Value) -> i32 {
        self.last_id += 1;
        self.send(Request::new(self.last_id.into(), method.into(), params));
        self.last_id
    }

    pub fn answer(&mut self, id: i32) -> Result<Value, ResponseError> {
        loop {
            if let Some(response) = self.receive() {
                assert_eq!(response.id, id.into(), "answers come in order");
                return response.response_result;
            }
        }
    }

    pub fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.start_asking(method, params);
        self.answer(id)
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_ask(method, params).unwrap()
    }

    fn receive(&mut self) -> Option<Response> {
        let message = self.inbox.recv_timeout(PATIENCE);
        match message.unwrap_or_else(|error| {
            panic!("{error}; {:#?} {}", self.published.clone(), self.stderr())
        }) {
            Message::Response(response) => return Some(response),
            Message::Notification(it) if it.method == "textDocument/publishDiagnostics" => {
                let uri = it.params["uri"].as_str().unwrap().to_owned();
                let count = it.params["diagnostics"].as_array().unwrap().len();
                self.publications.push((uri.clone(), count));
                self.published.insert(uri, it.params);
            }
            Message::Notification(it) => self.heard.push((it.method, it.params)),
            Message::Request(it) => {
                let answer =
                    (it.method == "workspace/configuration").then(|| [self.settings.clone()]);
                self.send(Response::new_ok(it.id, answer));
                self.heard.push((it.method, it.params));
            }
        }
        None
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Editor) -> bool) {
        while !holds(self) {
            assert!(self.receive().is_none());
        }
    }

    pub fn open(&mut self, name: &str) {
        self.open_with(name, &fs::read_to_string(self.folder.path(name)).unwrap());
    }

    pub fn open_with(&mut self, name: &str, text: &str) {
        self.buffers.insert(name.into(), (1, text.into()));
        self.published.remove(&self.uri(name));
        let item =
            json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.tell("textDocument/didClose", self.about(name));
    }

    /// The buffer, or else the file.
    pub fn text(&self, name: &str) -> String {
        let buffer = self.buffers.get(name).map(|(_, text)| text.clone());
        buffer.unwrap_or_else(|| fs::read_to_string(self.folder.path(name)).unwrap())
    }

    /// Replaces the first `old`.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.change(name, json!([{ "range": range, "text": new }]), text.replacen(old, new, 1));
    }

    pub fn change(&mut self, name: &str, changes: Value, result: String) {
        let buffer = self.buffers.get_mut(name).unwrap();
        *buffer = (buffer.0 + 1, result);
        let document = json!({ "version": buffer.0, "uri": self.uri(name) });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// Carries out edits that the server has given.
    pub fn apply(&mut self, name: &str, edits: &Value) {
        let mut text = self.text(name);
        for edit in edits.as_array().unwrap().iter().rev() {
            let range =
                offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        self.change(name, json!([{ "text": text }]), text.clone());
    }

    pub fn about(&self, name: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) } })
    }

    /// Parameters that suit any request, at the `|` in `marked`, which is a part of the text.
    pub fn at(&self, name: &str, marked: &str) -> Value {
        let text = self.text(name);
        let start = text.find(&marked.replace('|', "")).unwrap_or_else(|| panic!("no `{marked}`"));
        let place = position(&text, start + marked.find('|').unwrap());
        self.between(name, &place, &place)
    }

    pub fn between(&self, name: &str, start: &Value, end: &Value) -> Value {
        json!({
            "textDocument": { "uri": self.uri(name) },
            "position": start,
            "range": { "start": start, "end": end },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            "options": { "tabSize": 8, "insertSpaces": false },
            "newName": "Renamed",
        })
    }

    pub fn ask_at(&mut self, request: &str, name: &str, marked: &str) -> Value {
        self.ask(&format!("textDocument/{request}"), self.at(name, marked))
    }

    /// Those of the buffer as it is now.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(name), self.buffers[name].0);
        self.wait_until(|editor| {
            editor.published.get(&uri).is_some_and(|it| it["version"] == version)
        });
        self.published[&uri]["diagnostics"].as_array().unwrap().clone()
    }

    /// Waits until the file shows these diagnostics, each given by a part of its message.
    pub fn expect(&mut self, name: &str, parts: &[&str]) {
        let (uri, version) = (self.uri(name), json!(self.buffers.get(name).map(|it| it.0)));
        let has =
            |(found, part): (&Value, &&str)| found["message"].as_str().unwrap().contains(part);
        self.wait_until(|editor| {
            let shown = editor.published.get(&uri).filter(|it| it["version"] == version);
            let all = shown.and_then(|it| it["diagnostics"].as_array());
            all.is_some_and(|all| all.len() == parts.len() && all.iter().zip(parts).all(has))
        });
    }

    /// `file:line:text` of each location.
    pub fn show(&self, locations: &Value) -> Vec<String> {
        let show = |location: &Value| {
            let name = location["uri"].as_str().unwrap().strip_prefix(&self.uri("")).unwrap();
            let line = location["range"]["start"]["line"].as_u64().unwrap() + 1;
            format!("{name}:{line}:{}", self.slice(name, &location["range"]))
        };
        locations.as_array().unwrap().iter().map(show).collect()
    }

    pub fn slice(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    pub fn stderr(&mut self) -> String {
        let mut text = String::new();
        self.stderr.rewind().and_then(|()| self.stderr.read_to_string(&mut text)).unwrap();
        text
    }

    /// Closes the server's input, and gives its status.
    pub fn leave(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
        // A panic that the server has caught is still a fault.
        let said = self.stderr();
        assert!(std::thread::panicking() || !said.contains("panicked"), "{said}");
    }
}

/// In UTF-16.
pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, place: &Value) -> usize {
    let lines = text.split_inclusive('\n').take(place["line"].as_u64().unwrap() as usize);
    let start: usize = lines.map(str::len).sum();
    let units = text[start..].encode_utf16().take(place["character"].as_u64().unwrap() as usize);
    start + String::from_utf16(&Vec::from_iter(units)).unwrap().len()
}
