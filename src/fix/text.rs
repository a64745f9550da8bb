//! Changes to a text, and making them in the bytes of its file.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::source::Span;
use crate::syntax::Single;

/// New text for some bytes of a decoded file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub(super) fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Splice { range, text: text.into() }
    }
}

/// Makes the splices, which are in order, in the `bytes` of a file. New text gets
/// the file's encoding and the line end of the line that it goes into.
pub(super) fn apply<'s>(
    path: &Path,
    bytes: &[u8],
    splices: impl Iterator<Item = &'s Splice>,
) -> Vec<u8> {
    let file = Single::parse(path, bytes);
    let saved =
        |it: Range<usize>| file.locate(Span::new(it.start as u32, it.end as u32)).byte_range();
    let encode = |text: &str| match Encoding::for_bom(bytes) {
        Some((it, _)) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some((it, _)) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => Vec::from(text),
    };
    let (mut new, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for Splice { range, text } in splices {
        let next_break = file.text()[range.start..].find('\n').map(|at| range.start + at);
        let line_end = next_break.or_else(|| file.text().rfind('\n'));
        let line_end = line_end.map_or_else(|| encode("\n"), |at| bytes[saved(at..at + 1)].into());
        let old = saved(range.clone());
        new.extend(&bytes[copied..old.start]);
        new.extend(Vec::from_iter(text.split('\n').map(encode)).join(&line_end[..]));
        copied = old.end;
    }
    new.extend(&bytes[copied..]);
    new
}
