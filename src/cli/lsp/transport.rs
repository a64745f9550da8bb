//! Messages on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::MessageType;
use regex::bytes::{Captures, Regex};
use serde_json::{Value, from_value, json};

/// What the ids of the server's own requests start with, so that none is also the editor's.
const OWN_ID: &str = "tdr-";

pub(super) enum Incoming {
    Message(Message),
    Malformed(Malformed),
    /// The input has ended, or cannot be read.
    End(io::Result<()>),
}

pub(super) struct Malformed {
    /// Null if it cannot be told.
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    fn unreadable(reason: impl ToString) -> Self {
        Malformed { id: Value::Null, code: ErrorCode::ParseError, reason: reason.to_string() }
    }

    /// lsp-server's own response cannot have a null id.
    pub fn answer(self) {
        let message = format!("a message was not understood: {}", self.reason);
        let error = json!({ "code": self.code as i32, "message": message });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        let mut output = io::stdout().lock();
        let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
            .and_then(|()| output.flush());
    }
}

/// Reads ahead on a thread of its own, so that the server can see what has become outdated.
pub(super) fn listen() -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let next = read(&mut input).unwrap_or_else(|error| Incoming::End(Err(error)));
            let is_last = matches!(next, Incoming::End(_));
            if sender.send(next).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// `Message::read` would refuse an edit with a broken character, and the texts would drift apart.
fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let (mut length, mut has_headers) = (None, false);
    for line in input.by_ref().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim().to_ascii_lowercase();
        // After a wrong or missing length, the rest of that body stands before the next header.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        }
        if !line.is_empty() {
            has_headers = true;
        } else if let Some(length) = length {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            let message = parse(&body).map_err(Malformed::unreadable).and_then(classify);
            return Ok(message.map_or_else(Incoming::Malformed, Incoming::Message));
        } else if has_headers {
            return Ok(Incoming::Malformed(Malformed::unreadable("it has no `Content-Length`")));
        }
    }
    Ok(Incoming::End(Ok(())))
}

/// Left to itself, lsp-server takes a request with a bad id for a notification.
fn classify(message: Value) -> Result<Message, Malformed> {
    if !message.is_object() {
        let reason = "it is not an object".to_owned();
        return Err(Malformed { id: Value::Null, code: ErrorCode::InvalidRequest, reason });
    }
    let has = |key| message.get(key).is_some();
    let id = Some(message["id"].clone()).filter(|id| id.is_string() || id.is_number());
    let is_response = has("result")
        || has("error")
        || message["id"].as_str().is_some_and(|id| id.starts_with(OWN_ID));
    let classified = match (has("method"), has("id")) {
        (true, true) => from_value(message).map(Message::Request),
        // A response is never answered, so one that cannot be read counts as an empty one.
        (false, _) if is_response => Ok(Message::Response(
            from_value(message).unwrap_or_else(|_| Response::new_ok(String::new().into(), ())),
        )),
        _ => from_value(message).map(Message::Notification),
    };
    classified.map_err(|error| Malformed {
        id: id.unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        reason: error.to_string(),
    })
}

/// Invalid bytes, and halves of surrogate pairs, are read as U+FFFD.
fn parse(body: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(body).or_else(|_| {
        let escape = r"(?i-u)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.";
        let escape = Regex::new(escape).expect("the pattern is valid");
        let whole = escape.replace_all(body, |found: &Captures| {
            found.get(1).map_or(&found[0], |_| br"\ufffd").to_vec()
        });
        serde_json::from_str(&String::from_utf8_lossy(&whole))
    })
}

pub(super) fn send(message: impl Into<Message>) {
    // If the editor is gone, the input ends too, and with it the server.
    let _ = message.into().write(&mut io::stdout().lock());
}

/// Gives the id that the answer will have.
pub(super) fn ask(method: &str, params: Value) -> RequestId {
    static ASKED: AtomicI32 = AtomicI32::new(0);
    let id = RequestId::from(format!("{OWN_ID}{}", ASKED.fetch_add(1, Ordering::Relaxed)));
    send(Request { id: id.clone(), method: method.into(), params });
    id
}

pub(super) fn notify(method: &str, params: Value) {
    send(Notification::new(method.into(), params));
}

pub(super) fn log(message: String) {
    notify("window/logMessage", json!({ "type": MessageType::ERROR, "message": message }));
}

/// Tells the user of something that no file has a place for.
pub(super) fn warn(message: impl std::fmt::Display) {
    show(MessageType::WARNING, message);
}

pub(super) fn show(kind: MessageType, message: impl std::fmt::Display) {
    notify("window/showMessage", json!({ "type": kind, "message": format!("tdr: {message}") }));
}
