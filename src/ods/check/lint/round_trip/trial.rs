//! Prints one sample value with a sketch, and parses the text again.

use std::ptr;

use super::sketch::{Group, Node, Reader, Sketch, Value, Word, first_token};
use crate::ods::format::is_keyword;

pub(super) struct Fault {
    /// What was printed.
    pub text: String,
    pub cause: Cause,
}

/// A `name` is that of a value or a part.
pub(super) enum Cause {
    Missing { name: String, is_list: bool },
    Taken { token: String, name: String },
    Continued { name: String },
    Unrecognized { name: String },
    Glued { word: String },
    Lost { name: String },
}

/// Why the value with the `present` parts does not come back, if that is certain.
pub(super) fn run(sketch: &Sketch, present: &[bool]) -> Option<Fault> {
    let Printer { tokens, unprinted, .. } = Printer::after(sketch, present);

    let parse = |follower| {
        let mut parser = Parser { sketch, present, tokens: &tokens, follower, wrong_turn: None };
        let outcome = parser.nodes(&sketch.nodes, false);
        match outcome {
            Ok(()) if parser.tokens.is_empty() => None,
            Ok(()) => parser.wrong_turn,
            Err(cause) => parser.wrong_turn.or(cause),
        }
    };
    let lost = || {
        let part = unprinted.iter().position(|&it| it).filter(|_| !sketch.is_verified)?;
        Some(Cause::Lost { name: sketch.parts[part].name.clone() })
    };
    let name =
        Token { text: sketch.name.trim_start_matches(['#', '!']), has_space: true, owner: None };
    let glued_to_name = tokens.first().and_then(|first| glued(&name, first));
    let glued = glued_to_name.or_else(|| tokens.windows(2).find_map(|it| glued(&it[0], &it[1])));
    let (cause, follower) = match glued.or_else(|| parse("")).or_else(lost) {
        Some(cause) => (cause, None),
        None => sketch.followers.iter().find_map(|&next| Some((parse(next)?, Some(next))))?,
    };
    let mut text = print(sketch, present);
    text.extend(follower.map(|next| format!("` before `{next}")));
    Some(Fault { text, cause })
}

/// The text of the value with the `present` parts.
pub(super) fn print(sketch: &Sketch, present: &[bool]) -> String {
    let tokens = Printer::after(sketch, present).tokens;
    let words = tokens.iter().flat_map(|it| [if it.has_space { " " } else { "" }, it.text]);
    std::iter::once(sketch.name.as_str()).chain(words).collect()
}

struct Token<'s> {
    text: &'s str,
    has_space: bool,
    /// The value that printed it. A literal has none.
    owner: Option<&'s Value<'s>>,
}

/// Two neighbours that a lexer takes for one.
fn glued(first: &Token, second: &Token) -> Option<Cause> {
    let (left, right) = (first.text, first_token(second.text));
    let is_one = is_keyword(left) && is_keyword(right)
        || (is_keyword(left) || left == "1") && right.starts_with('1');
    (is_one && !second.has_space).then(|| Cause::Glued { word: format!("{left}{right}") })
}

struct Printer<'s> {
    present: &'s [bool],
    unprinted: Vec<bool>,
    tokens: Vec<Token<'s>>,
}

impl<'s> Printer<'s> {
    fn after(sketch: &'s Sketch<'s>, present: &'s [bool]) -> Self {
        let mut printer = Printer { present, unprinted: present.to_vec(), tokens: Vec::new() };
        printer.nodes(&sketch.nodes);
        printer
    }

    fn nodes(&mut self, nodes: &'s [Node<'s>]) {
        for node in nodes {
            match node {
                &Node::Literal(word) => self.word(word),
                Node::Value(value) if is_printed(value, self.present) => {
                    self.value(value, value.has_space)
                }
                Node::Value(_) => {}
                &Node::Flag(part) => self.unprinted[part] = false,
                Node::Group(group) => self.group(group),
                Node::Clauses(clauses) => {
                    let present = self.present;
                    let printed = clauses.iter().filter(|(_, clause)| prints_then(clause, present));
                    for (position, (separator, clause)) in printed.enumerate() {
                        separator.filter(|_| position > 0).into_iter().for_each(|it| self.word(it));
                        self.group(clause);
                    }
                }
                Node::Params(values) => {
                    let present = self.present;
                    let printed = values.iter().filter(|value| is_printed(value, present));
                    for (position, value) in printed.enumerate() {
                        if position > 0 {
                            self.word(Word { text: ",", has_space: false });
                        }
                        self.value(value, position > 0 || values[0].has_space);
                    }
                }
            }
        }
    }

    fn word(&mut self, word: Word<'s>) {
        self.tokens.push(Token { text: word.text, has_space: word.has_space, owner: None });
    }

    fn value(&mut self, value: &'s Value<'s>, has_space: bool) {
        value.parts.iter().for_each(|&part| self.unprinted[part] = false);
        self.tokens.push(Token { text: &value.sample, has_space, owner: Some(value) });
    }

    fn group(&mut self, group: &'s Group<'s>) {
        self.nodes(if prints_then(group, self.present) { &group.then } else { &group.otherwise });
    }
}

fn is_printed(value: &Value, present: &[bool]) -> bool {
    value.is_always_printed || value.parts.iter().any(|&part| present[part])
}

/// An anchor with no parts cannot be absent.
fn prints_then(group: &Group, present: &[bool]) -> bool {
    let has_anchor = group.anchor.is_empty() || group.anchor.iter().any(|&part| present[part]);
    has_anchor != group.is_inverted
}

/// An error without a cause ends the trial with no verdict of its own.
type Parsed<T = ()> = Result<T, Option<Cause>>;

struct Parser<'s> {
    sketch: &'s Sketch<'s>,
    present: &'s [bool],
    tokens: &'s [Token<'s>],
    follower: &'s str,
    /// The first literal that led into a branch that was not printed. That may yet end well.
    wrong_turn: Option<Cause>,
}

impl<'s> Parser<'s> {
    fn nodes(&mut self, nodes: &[Node], in_group: bool) -> Parsed {
        nodes.iter().try_for_each(|node| match node {
            Node::Literal(word) => self.literal(word.text).then_some(()).ok_or(None),
            Node::Value(value) => self.value(value, in_group).map(drop),
            &Node::Flag(part) => self.present[part].then_some(()).ok_or(None),
            Node::Group(group) => match self.enter(group)? {
                true => Ok(()),
                false => self.nodes(&group.otherwise, true),
            },
            Node::Clauses(clauses) => self.clauses(clauses),
            Node::Params(values) => self.params(values),
        })
    }

    fn next_text(&self) -> &'s str {
        self.tokens.first().map_or(self.follower, |token| token.text)
    }

    /// Takes the literal if it comes next.
    fn literal(&mut self, text: &str) -> bool {
        let is_next = self.tokens.first().is_some_and(|it| it.owner.is_none() && it.text == text);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    /// Reads the value, and tells whether it was there.
    fn value(&mut self, value: &Value, in_group: bool) -> Parsed<bool> {
        let name = || value.name.clone();
        let owner = self.tokens.first().and_then(|token| token.owner);
        if owner.is_some_and(|owner| ptr::eq(owner, value)) {
            self.tokens = &self.tokens[1..];
            return match value.reader {
                Reader::FullForm => Err(Some(Cause::Unrecognized { name: name() })),
                _ if value.is_list && self.next_text() == "," => {
                    Err(Some(Cause::Continued { name: name() }))
                }
                _ => Ok(true),
            };
        }
        match value.reader {
            Reader::Required if in_group && self.sketch.is_verified => Err(None),
            Reader::Required => Err(Some(Cause::Missing { name: name(), is_list: value.is_list })),
            ref reader if reader.takes(self.next_text()) => Err(Some(self.taken(name()))),
            _ => Ok(false),
        }
    }

    fn taken(&self, name: String) -> Cause {
        Cause::Taken { token: first_token(self.next_text()).to_owned(), name }
    }

    /// Reads the first branch if it starts here, and tells whether it did.
    fn enter(&mut self, group: &Group) -> Parsed<bool> {
        let Some((guard, rest)) = group.then.split_first() else { return Ok(false) };
        let is_there = match guard {
            Node::Literal(word) if first_token(self.next_text()) == word.text => {
                let anchor = group.anchor.first().map(|&part| &self.sketch.parts[part].name);
                let taken = self
                    .taken(format!("the group of {}", anchor.map_or("its anchor", String::as_str)));
                if !self.literal(word.text) {
                    return Err(Some(taken));
                }
                if !prints_then(group, self.present) {
                    self.wrong_turn.get_or_insert(taken);
                }
                true
            }
            Node::Value(value) => self.value(value, false)?,
            _ => false,
        };
        if is_there {
            self.nodes(rest, true)?;
        }
        Ok(is_there)
    }

    /// The printer keeps the clauses in order, so one pass reads them all.
    fn clauses(&mut self, clauses: &[(Option<Word>, Group)]) -> Parsed {
        let mut awaited = None;
        for (separator, clause) in clauses {
            if let Some(text) = awaited {
                if !prints_then(clause, self.present) {
                    continue;
                }
                self.literal(text).then_some(()).ok_or(None)?;
            }
            if self.enter(clause)? {
                awaited = separator.map(|word| word.text);
            }
        }
        // After a clause, the parser takes a separator or any keyword for its own.
        let next = first_token(self.next_text());
        let starts = |clause: &Group| matches!(clause.then.first(), Some(Node::Literal(it)) if it.text == next);
        match awaited {
            Some(text) if text == next || clauses.iter().any(|(_, clause)| starts(clause)) => {
                Err(Some(self.taken("another clause".to_owned())))
            }
            _ => Ok(()),
        }
    }

    /// Commas are required up to the last required value. None follows an absent one.
    fn params(&mut self, values: &[Value]) -> Parsed {
        let last_required = values.iter().rposition(|value| value.is_always_printed);
        for (position, value) in values.iter().enumerate() {
            if !self.value(value, false)? || position + 1 == values.len() || self.literal(",") {
                continue;
            }
            return if Some(position) < last_required { Err(None) } else { Ok(()) };
        }
        Ok(())
    }
}
