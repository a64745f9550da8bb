//! Reads an assembly format from its text alone, since a side may be saved JSON.

use crate::ods::format::TokenKind::{self, *};
use crate::ods::format::Tokens;

/// A format that nests deeper is not read.
const DEEPEST: usize = 16;

/// What only steers the printer is left out.
#[derive(Clone, PartialEq)]
pub(super) enum Element<'a> {
    Literal(&'a str),
    Variable {
        name: &'a str,
        is_anchor: bool,
    },
    Code(&'a str),
    /// Its name, what it has in angle brackets, and its arguments.
    Directive(&'a str, &'a str, Vec<Element<'a>>),
    /// The two branches of an optional group.
    Group(Vec<Element<'a>>, Vec<Element<'a>>),
    /// The separator, which may be empty, and the clauses.
    Oilist(&'a str, Vec<Vec<Element<'a>>>),
}

/// Nothing if the format is faulty, which `tdr check` reports.
pub(super) fn parse(format: &str) -> Option<Vec<Element<'_>>> {
    let mut tokens = Tokens::new(format).ok()?;
    let elements = sequence(&mut tokens, 0)?;
    tokens.at(End).then_some(elements)
}

/// The tokens, to tell whether a format was changed at all.
pub(super) fn tokens(format: &str) -> Option<Vec<(TokenKind, &str)>> {
    let mut tokens = Tokens::new(format).ok()?;
    let all = std::iter::repeat_with(|| tokens.take()).take_while(|it| it.kind != End);
    Some(all.map(|it| (it.kind, it.text)).collect())
}

fn skip(tokens: &mut Tokens, kind: TokenKind) -> bool {
    tokens.at(kind) && tokens.take().kind == kind
}

fn sequence<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Option<Vec<Element<'a>>> {
    let mut elements = Vec::new();
    while ![End, RightParen, Pipe].into_iter().any(|kind| tokens.at(kind)) {
        let token = Some(tokens.take()).filter(|_| depth < DEEPEST)?;
        elements.push(match (token.kind, token.text) {
            (Comma | Caret, _) | (Literal, "" | " " | "\\n") => continue,
            (Literal, text) => Element::Literal(text),
            (Code, text) => Element::Code(text),
            (Variable, name) => Element::Variable { name, is_anchor: tokens.at(Caret) },
            (Word, name) => directive(name, tokens, depth)?,
            (LeftParen, _) => {
                let then = closed(tokens, depth)?;
                let has_else = skip(tokens, Colon) && skip(tokens, LeftParen);
                let otherwise = if has_else { closed(tokens, depth)? } else { Vec::new() };
                skip(tokens, Question).then_some(Element::Group(then, otherwise))?
            }
            _ => return None,
        });
    }
    Some(elements)
}

/// What follows a `(`, up to its `)`.
fn closed<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Option<Vec<Element<'a>>> {
    sequence(tokens, depth + 1).filter(|_| skip(tokens, RightParen))
}

fn directive<'a>(name: &'a str, tokens: &mut Tokens<'a>, depth: usize) -> Option<Element<'a>> {
    let mut parameter = "";
    if skip(tokens, Less) {
        parameter = Some(tokens.take().text).filter(|_| skip(tokens, Greater))?;
    }
    // A `(` after one of the others starts a group.
    let called =
        ["custom", "enum", "functional-type", "oilist", "qualified", "ref", "struct", "type"];
    if !called.contains(&name) || !skip(tokens, LeftParen) {
        return Some(Element::Directive(name, parameter, Vec::new()));
    }
    if name != "oilist" {
        return Some(Element::Directive(name, parameter, closed(tokens, depth)?));
    }
    let mut clauses = vec![sequence(tokens, depth + 1)?];
    while skip(tokens, Pipe) {
        clauses.push(sequence(tokens, depth + 1)?);
    }
    skip(tokens, RightParen).then_some(Element::Oilist(parameter, clauses))
}

/// Calls `visit` for every element at any depth, with the directive that it is an argument of.
pub(super) fn visit<'e, 'a>(
    elements: &'e [Element<'a>],
    outer: &'a str,
    each: &mut impl FnMut(&'e Element<'a>, &'a str),
) {
    for element in elements {
        each(element, outer);
        match element {
            Element::Directive("ref", ..) => {}
            // What a custom directive reads is up to its C++, however it is wrapped.
            Element::Directive(_, _, arguments) if outer == "custom" => {
                visit(arguments, outer, each)
            }
            Element::Directive("type", _, arguments) if outer == "qualified" => {
                visit(arguments, "functional-type", each);
            }
            Element::Directive(name, _, arguments) => visit(arguments, name, each),
            Element::Group(then, otherwise) => {
                [then, otherwise].into_iter().for_each(|it| visit(it, "", each));
            }
            Element::Oilist(_, clauses) => clauses.iter().for_each(|it| visit(it, "", each)),
            _ => {}
        }
    }
}
