//! Decoded texts, and the offsets that spans give them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use rustc_hash::FxHashMap;

use crate::threads::lock;

#[derive(Clone)]
pub(crate) struct Text {
    pub(super) content: Arc<String>,
    /// The span offset of the first byte.
    pub base: u32,
    /// Where the first bytes stood that were not valid.
    pub(super) first_invalid: Option<usize>,
    /// The file's bytes, unless they are those of `content`.
    pub(super) as_saved: Option<Arc<Vec<u8>>>,
    pub(super) lazy: Arc<super::Lazy>,
}

/// The files that were read so far. Loads that share one agree on every span.
#[derive(Default)]
pub(crate) struct Texts(Mutex<Table>);

#[derive(Default)]
struct Table {
    by_path: FxHashMap<OsString, Text>,
    next_base: u32,
    /// The offsets below `next_base` that no text has any more, in order.
    free: Vec<Range<u32>>,
}

impl Table {
    fn take_offsets(&mut self, count: u32) -> Option<u32> {
        let next = match self.free.iter_mut().find(|free| free.len() >= count as usize) {
            Some(free) => &mut free.start,
            None => &mut self.next_base,
        };
        let base = *next;
        *next = base.checked_add(count)?;
        Some(base)
    }

    fn give_back(&mut self, offsets: Range<u32>) {
        self.free.retain(|free| !free.is_empty());
        self.free.insert(self.free.partition_point(|free| free.start < offsets.start), offsets);
        self.free.dedup_by(|next, last| {
            let touches = last.end == next.start;
            last.end = if touches { next.end } else { last.end };
            touches
        });
        if let Some(last) = self.free.pop_if(|last| last.end == self.next_base) {
            self.next_base = last.start;
        }
    }
}

impl Texts {
    pub fn get(&self, path: &Path) -> Option<Text> {
        lock(&self.0).by_path.get(path.as_os_str()).cloned()
    }

    pub fn paths(&self) -> BTreeSet<PathBuf> {
        lock(&self.0).by_path.keys().map(PathBuf::from).collect()
    }

    /// Drops a text, and gives the span that it had. Another text may get the same.
    pub fn forget(&self, path: &Path) -> Option<super::Span> {
        let mut table = lock(&self.0);
        let Text { content, base, .. } = table.by_path.remove(path.as_os_str())?;
        let end = base + content.len() as u32;
        table.give_back(base..end + 1);
        Some(super::Span::new(base, end))
    }

    /// Gives `None` once the files together outgrow the 4 GiB that spans address.
    pub fn add(&self, path: &Path, bytes: Vec<u8>) -> Option<Text> {
        let (content, malformed, as_saved) = decode(bytes);
        let first_invalid = malformed.then(|| content.find(char::REPLACEMENT_CHARACTER)).flatten();

        let mut table = lock(&self.0);
        // The gap of one keeps the end of a file apart from the start of the next.
        let base = table.take_offsets(u32::try_from(content.len() + 1).ok()?)?;
        let text = Text {
            content: Arc::new(content),
            base,
            first_invalid,
            as_saved: as_saved.map(Arc::new),
            lazy: Arc::default(),
        };
        // Another load may have been quicker.
        Some(table.by_path.entry(path.into()).or_insert(text).clone())
    }
}

/// The text with plain line ends, whether any bytes were not valid, and the bytes if they differ.
pub(crate) fn decode(bytes: Vec<u8>) -> (String, bool, Option<Vec<u8>>) {
    let (content, _, malformed) = UTF_8.decode(&bytes);
    let content = match content {
        _ if memchr::memchr(b'\r', content.as_bytes()).is_some() => {
            content.replace("\r\n", "\n").replace('\r', "\n")
        }
        // The usual file needs no copy.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            return (String::from_utf8(bytes).unwrap_or_default(), false, None);
        }
        text => text.into_owned(),
    };
    (content, malformed, Some(bytes))
}

/// For each offset in `text` and for its end, the offset in the `bytes` that it was decoded from.
pub(super) fn saved_offsets(text: &str, bytes: &[u8]) -> Vec<usize> {
    let (encoding, mut at) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let crlf: &[u8] = match encoding {
        _ if encoding == UTF_8 => b"\r\n",
        _ if encoding == UTF_16LE => b"\r\0\n\0",
        _ => b"\0\r\0\n",
    };
    let mut offsets = Vec::with_capacity(text.len() + 1);
    for character in text.chars() {
        offsets.extend(std::iter::repeat_n(at, character.len_utf8()));
        let rest = bytes.get(at..).unwrap_or_default();
        at += match str::from_utf8(&rest[..rest.len().min(4)]) {
            _ if rest.starts_with(crlf) => crlf.len(),
            _ if encoding != UTF_8 => rest.len().min(2 * character.len_utf16()),
            Err(error) if error.valid_up_to() == 0 => error.error_len().unwrap_or(rest.len()),
            _ => character.len_utf8(),
        };
    }
    offsets.push(bytes.len());
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_are_replaced_take_no_more_offsets() {
        let (texts, names) = (Texts::default(), ["a", "b", "c"].map(Path::new));
        for round in 0..3000 {
            texts.forget(names[round % 3]);
            let added = texts.add(names[round % 3], vec![b' '; round / 3 + round % 7]).unwrap();
            let last = added.base + added.content.len() as u32;
            assert!(last < 6000);
            for other in names.iter().filter_map(|name| texts.get(name)) {
                let is_apart =
                    other.base > last || other.base + (other.content.len() as u32) < added.base;
                assert!(is_apart || Arc::ptr_eq(&other.content, &added.content));
            }
        }
    }
}
