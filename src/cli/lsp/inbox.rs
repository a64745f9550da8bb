//! The queue of incoming messages. It interrupts an evaluation that a later message makes useless.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lsp_server::{Message, RequestId};
use serde_json::{Value, json};

use super::transport::Incoming;
use crate::limits::Stop;
use crate::threads::lock;

/// Work that takes longer than this may be a runaway, and gives way to more kinds of message.
const PATIENCE: Duration = Duration::from_secs(1);
/// How often an evaluation looks at the messages.
const LOOK_INTERVAL: Duration = Duration::from_millis(5);

pub(super) enum Work {
    Diagnostics,
    Request(RequestId),
}

/// Why work was ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interruption {
    Cancelled,
    /// It gave way to a later message.
    Overtaken,
}

/// Clones share their content.
#[derive(Clone)]
pub(super) struct Inbox(Arc<Mutex<Queue>>);

struct Queue {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
    work: Work,
    started: Instant,
    looked: Instant,
    interruption: Option<Interruption>,
    /// Whether a request has given way to an edit that still waits. The requests before that edit
    /// would meet the same runaway.
    has_lost_patience: bool,
}

impl Inbox {
    pub fn new(receiver: Receiver<Incoming>) -> Self {
        Inbox(Arc::new(Mutex::new(Queue {
            receiver,
            waiting: VecDeque::new(),
            work: Work::Diagnostics,
            started: Instant::now(),
            looked: Instant::now(),
            interruption: None,
            has_lost_patience: false,
        })))
    }

    pub fn is_empty(&self) -> bool {
        let mut queue = lock(&self.0);
        queue.take_in();
        queue.waiting.is_empty()
    }

    pub fn next_within(&self, time: Duration) -> Option<Incoming> {
        let mut queue = lock(&self.0);
        let next = queue.waiting.pop_front().or_else(|| queue.receiver.recv_timeout(time).ok())?;
        queue.has_lost_patience &= !is_edit(&next);
        Some(next)
    }

    /// A request that is cancelled already is interrupted from its start.
    pub fn begin(&self, work: Work) {
        let mut queue = lock(&self.0);
        queue.take_in();
        let is_cancelled = matches!(&work, Work::Request(id) if queue.is_cancelled(id));
        queue.interruption = is_cancelled.then_some(Interruption::Cancelled);
        (queue.work, queue.started, queue.looked) = (work, Instant::now(), Instant::now());
    }

    /// If there was one since [`Self::begin`], evaluations have failed, and their results are void.
    pub fn interruption(&self) -> Option<Interruption> {
        lock(&self.0).interruption
    }

    pub fn stop(&self) -> Stop {
        let inbox = self.clone();
        Stop::when(move || {
            let mut queue = lock(&inbox.0);
            if queue.interruption.is_none() && queue.looked.elapsed() >= LOOK_INTERVAL {
                queue.take_in();
                queue.interruption = queue.judge();
                queue.looked = Instant::now();
            }
            queue.interruption.is_some()
        })
    }
}

impl Queue {
    fn take_in(&mut self) {
        self.waiting.extend(self.receiver.try_iter());
    }

    fn is_cancelled(&self, id: &RequestId) -> bool {
        let mut all = self.waiting.iter().filter_map(|it| params_of(it, "$/cancelRequest"));
        all.any(|params| params["id"] == json!(id))
    }

    fn judge(&mut self) -> Option<Interruption> {
        let is_overdue = self.started.elapsed() >= PATIENCE;
        let gives_way = match &self.work {
            Work::Request(id) if self.is_cancelled(id) => return Some(Interruption::Cancelled),
            // The editor may still have a use for an answer about the text before its edit.
            Work::Request(_) => {
                self.has_lost_patience |= is_overdue && self.waiting.iter().any(is_edit);
                self.has_lost_patience
            }
            // A request mostly needs the very evaluation that is under way.
            Work::Diagnostics => self.waiting.iter().any(|message| match message {
                Incoming::Message(Message::Request(it)) => {
                    is_overdue || it.method == "shutdown" || self.is_cancelled(&it.id)
                }
                Incoming::Malformed(_) | Incoming::End(_) => is_overdue,
                _ if params_of(message, "textDocument/didOpen").is_some() => is_overdue,
                _ => is_edit(message) || params_of(message, "exit").is_some(),
            }),
        };
        gives_way.then_some(Interruption::Overtaken)
    }
}

fn params_of<'m>(message: &'m Incoming, method: &str) -> Option<&'m Value> {
    match message {
        Incoming::Message(Message::Notification(it)) if it.method == method => Some(&it.params),
        _ => None,
    }
}

fn is_edit(message: &Incoming) -> bool {
    let edits = ["textDocument/didChange", "textDocument/didClose"];
    edits.iter().any(|method| params_of(message, method).is_some())
}
