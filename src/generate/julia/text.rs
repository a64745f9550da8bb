//! Julia strings that mean exactly the text they are made from.

use crate::generate::writer::Writer;

/// A string literal.
pub(super) fn literal(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

/// The inside of a string literal.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    text.chars().for_each(|c| push_escaped(&mut escaped, c));
    escaped
}

/// Writes a docstring. It must start in the first column, so that Julia strips no indentation.
pub(super) fn write_docstring(w: &mut Writer, text: &str) {
    let mut escaped = String::with_capacity(text.len());
    let is_plain =
        |byte| matches!(byte, b'\n' | b'\t' | b' '..=b'~') && !matches!(byte, b'"' | b'$' | b'\\');
    let mut rest = text.trim_end();
    loop {
        let (plain, special) =
            rest.split_at(rest.bytes().take_while(|&byte| is_plain(byte)).count());
        escaped += plain;
        let mut characters = special.chars();
        match characters.next() {
            Some('"') if !escaped.ends_with('"') => escaped.push('"'),
            Some(c) => push_escaped(&mut escaped, c),
            None => break,
        }
        rest = characters.as_str();
    }
    w.line(format_args!("\"\"\"\n{escaped}\n\"\"\""));
}

fn push_escaped(out: &mut String, c: char) {
    // Julia's parser refuses unbalanced marks of writing direction.
    let turns_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match c {
        '\\' | '"' | '$' => out.extend(['\\', c]),
        _ if c.is_control() || turns_text => *out += &format!("\\u{:04x}", u32::from(c)),
        _ => out.push(c),
    }
}
