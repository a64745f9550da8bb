//! Python strings that mean exactly the text they are made from, and the layout of lists.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use crate::generate::writer::Writer;

/// The length beyond which a list gets a line for each item.
const WIDTH: usize = 88;

/// A string literal.
pub(super) fn literal(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    text.chars().for_each(|c| push_escaped(&mut literal, c));
    literal + "\""
}

/// Writes nothing for an empty text.
pub(super) fn write_docstring(w: &mut Writer, text: &str) {
    let text = text.trim();
    let mut lines = text.lines().map(|line| docstring_line(line.trim_end()));
    let Some(first) = lines.next() else { return };
    if !text.contains('\n') && !text.ends_with('"') {
        return w.line(format_args!("\"\"\"{first}\"\"\""));
    }
    w.line(format_args!("\"\"\"{first}"));
    lines.for_each(|line| if line.is_empty() { w.blank() } else { w.line(line) });
    w.line("\"\"\"");
}

/// Most quotes stay as they are, since editors show a docstring's source.
fn docstring_line(line: &str) -> Cow<'_, str> {
    let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
    // Without an early exit, the compiler tests many bytes at once.
    if line.bytes().fold(true, |so_far, byte| so_far & is_plain(byte)) {
        return line.into();
    }
    let mut escaped = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '"' if !escaped.ends_with("\"\"") => escaped.push(c),
            _ => push_escaped(&mut escaped, c),
        }
    }
    escaped.into()
}

fn push_escaped(out: &mut String, c: char) {
    // These would break the line, or reorder it, in an editor.
    let moves_text = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match c {
        '\\' | '"' => out.extend(['\\', c]),
        '\t' => *out += "\\t",
        // Writing to a `String` cannot fail.
        _ if c.is_control() || moves_text => drop(write!(out, "\\u{:04x}", u32::from(c))),
        _ => out.push(c),
    }
}

/// Writes the items between commas: on one line if they fit, or else on one each.
pub(super) fn write_list(w: &mut Writer, open: &str, items: &[String], close: impl Display) {
    let length: usize = items.iter().map(|item| item.len() + 2).sum();
    if open.len() + length <= WIDTH || items.is_empty() {
        return w.line(format_args!("{open}{}{close}", items.join(", ")));
    }
    w.block(open, close, |w| items.iter().for_each(|item| w.line(format_args!("{item},"))));
}

/// The two empty lines before a definition at the top of a module.
pub(super) fn write_gap(w: &mut Writer) {
    w.blank();
    w.line("");
}
