//! Decoded texts, and the offsets that spans give them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::threads::lock;

#[derive(Clone)]
pub(crate) struct Text {
    pub(super) content: Arc<String>,
    /// The span offset of the first byte.
    pub base: u32,
    /// Where the first bytes stood that were not valid.
    pub(super) first_invalid: Option<usize>,
}

/// The files that were read so far. Loads that share one agree on every span.
#[derive(Default)]
pub(crate) struct Texts(Mutex<Table>);

#[derive(Default)]
struct Table {
    by_path: FxHashMap<OsString, Text>,
    next_base: u32,
}

impl Texts {
    pub fn get(&self, path: &Path) -> Option<Text> {
        lock(&self.0).by_path.get(path.as_os_str()).cloned()
    }

    pub fn paths(&self) -> BTreeSet<PathBuf> {
        lock(&self.0).by_path.keys().map(PathBuf::from).collect()
    }

    /// Gives `None` once the files together outgrow the 4 GiB that spans address.
    pub fn add(&self, path: &Path, bytes: Vec<u8>) -> Option<Text> {
        let (content, malformed) = decode(bytes);
        let first_invalid = malformed.then(|| content.find(char::REPLACEMENT_CHARACTER)).flatten();

        let mut table = lock(&self.0);
        let base = table.next_base;
        // The gap of one keeps the end of a file apart from the start of the next.
        table.next_base = base.checked_add(u32::try_from(content.len() + 1).ok()?)?;
        let text = Text { content: Arc::new(content), base, first_invalid };
        // Another load may have been quicker.
        Some(table.by_path.entry(path.into()).or_insert(text).clone())
    }
}

/// The text with plain line ends, and whether any bytes were not valid.
pub(super) fn decode(bytes: Vec<u8>) -> (String, bool) {
    let (content, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let content = match content {
        _ if memchr::memchr(b'\r', content.as_bytes()).is_some() => {
            content.replace("\r\n", "\n").replace('\r', "\n")
        }
        // The usual file needs no copy.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).unwrap_or_default()
        }
        text => text.into_owned(),
    };
    (content, malformed)
}
