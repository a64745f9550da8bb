//! Places inside string literals.

use std::ops::Range;

use logos::Logos;

use super::Location;

/// Just enough of TableGen to find the strings of one statement.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
enum Piece {
    #[regex(r#""([^"\\\n]|\\.)*""#)]
    String,
    #[token("[{", |lexer| lexer.remainder().find("}]").map(|end| lexer.bump(end + 2)))]
    Code,
    #[token(";")]
    #[token("{")]
    End,
}

impl Location {
    /// Where the bytes `range` of the string `value` are written, if that is in a literal of
    /// the statement that starts here. The value may be pasted together from several.
    pub(crate) fn inside_string(&self, value: &str, range: Range<usize>) -> Option<Location> {
        let source = &self.file.text;
        let pieces = Piece::lexer(&source[self.range.start..]).spanned();
        let pieces = pieces.filter_map(|(piece, span)| Some((piece.ok()?, span)));
        let mut matched = 0;
        for (piece, span) in pieces.take_while(|(piece, _)| *piece != Piece::End) {
            let quote = if piece == Piece::Code { 2 } else { 1 };
            let body = self.range.start + span.start + quote..self.range.start + span.end - quote;
            let (text, offsets) = decode(source, body, piece == Piece::String);
            let Some(found) = value[matched..].find(&text) else { continue };
            let start = matched + found;
            matched = start + text.len();
            if (start..matched).contains(&range.start) || range == (matched..matched) {
                let range = offsets[range.start - start]..offsets[range.end.min(matched) - start];
                return Some(Location { file: self.file.clone(), range });
            }
        }
        None
    }
}

/// The text of a literal, and the source offset of each of its bytes and of its end.
fn decode(source: &str, body: Range<usize>, has_escapes: bool) -> (String, Vec<usize>) {
    let (mut text, mut offsets) = (String::new(), Vec::new());
    let mut characters = source[body.clone()].char_indices();
    while let Some((offset, character)) = characters.next() {
        text.push(match (has_escapes && character == '\\').then(|| characters.next()).flatten() {
            Some((_, 'n')) => '\n',
            Some((_, 't')) => '\t',
            Some((_, escaped)) => escaped,
            None => character,
        });
        offsets.resize(text.len(), body.start + offset);
    }
    offsets.push(body.end);
    (text, offsets)
}
