//! Messages on standard input and output.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{Message, Notification, Request, RequestId};
use lsp_types::notification::{self, LogMessage, ShowMessage};
use lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use regex::bytes::{Captures, Regex};

/// Reads ahead on a thread of its own, so that the server can see what has become outdated.
pub(super) fn listen() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input).transpose() {
            let message = match body.map(|body| parse(&body)) {
                Ok(Ok(message)) => Ok(message),
                Ok(Err(error)) => {
                    log(format!("a message was not understood: {error}"));
                    continue;
                }
                Err(error) => Err(error),
            };
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// `Message::read` would refuse an edit with a broken character, and the texts would drift apart.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    for line in input.by_ref().lines() {
        let line = line?;
        match (line.split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse::<u64>().ok();
            }
            (Some(_), _) => {}
            (None, Some(length)) if line.is_empty() => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body)?;
                return Ok(Some(body));
            }
            (None, _) => {
                return Err(io::Error::other("a message must start with `Content-Length`"));
            }
        }
    }
    Ok(None)
}

/// Invalid bytes, and halves of surrogate pairs, are read as U+FFFD.
fn parse(body: &[u8]) -> serde_json::Result<Message> {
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
pub(super) fn ask(method: &str, params: serde_json::Value) -> RequestId {
    static ASKED: AtomicI32 = AtomicI32::new(0);
    let id = RequestId::from(ASKED.fetch_add(1, Ordering::Relaxed));
    send(Request { id: id.clone(), method: method.into(), params });
    id
}

pub(super) fn notify<N: notification::Notification>(params: N::Params) {
    send(Notification::new(N::METHOD.into(), params));
}

pub(super) fn log(message: String) {
    notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message });
}

/// Tells the user of something that no file has a place for.
pub(super) fn warn(message: impl std::fmt::Display) {
    let message = format!("tdr: {message}");
    notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
}
