//! Finds the nested constructs, such as bodies and lists, that decide each token's indentation.
//!
//! The file has no syntax error, so its tokens tell this without the tree.

use super::page::Page;
use crate::syntax::Tok;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    /// Statements or fields in braces.
    Body,
    /// A statement or a field, by its first token.
    Statement(Tok),
    /// What follows `in`, `then` or `else`, if that is no body.
    Branch,
    /// A class's template arguments, where it declares them.
    Parameters,
    /// What follows a record's `:`.
    Parents,
    /// What follows `let`, `assert` or `dump`.
    Clauses,
    Dag,
    /// Any other brackets.
    Brackets,
    /// One item between commas.
    Element,
    /// What follows `=`.
    Value,
}

impl Kind {
    pub fn is_list(self) -> bool {
        self.has_brackets() || matches!(self, Kind::Parents | Kind::Clauses)
    }

    pub fn has_brackets(self) -> bool {
        matches!(self, Kind::Parameters | Kind::Dag | Kind::Brackets)
    }
}

pub(super) struct Group {
    pub kind: Kind,
    pub parent: usize,
    /// The token before its content. A statement and an element have their first token.
    pub opener: usize,
    /// Where its first item starts. A dag's operator is no item.
    pub first: Option<usize>,
    /// Whether it is an `if` that has its `else`, or a record that has a body.
    pub has_tail: bool,
}

/// A token other than a comment or a directive.
pub(super) struct Step {
    pub token: usize,
    /// The innermost group around it, or the one that it closes.
    pub group: usize,
}

/// The groups of one reading of a file. Each comes after its parent.
pub(super) struct Groups<'a> {
    pub reading: &'a [u32],
    pub all: Vec<Group>,
    pub steps: Vec<Step>,
    /// The innermost one that is open.
    current: usize,
}

impl<'a> Groups<'a> {
    pub fn new(page: &Page, reading: &'a [u32]) -> Self {
        let file = Group { kind: Kind::File, parent: 0, opener: 0, first: None, has_tail: false };
        let steps = Vec::with_capacity(reading.len());
        let mut groups = Groups { reading, all: vec![file], steps, current: 0 };
        let (mut previous, mut has_ended) = (Tok::Semicolon, false);
        for index in reading.iter().map(|&index| index as usize) {
            let kind = page.pieces[index].kind;
            if kind.is_trivia() {
                continue;
            }
            groups.close_before(page, index, has_ended);
            groups.steps.push(Step { token: index, group: groups.current });
            let is_included =
                previous == Tok::Include && groups.kind() == Kind::Statement(previous);
            groups.start_item(page, index, previous);
            groups.open_after(page, index, previous);
            let ends_body = kind == Tok::CloseBrace && page.file.is_body(index);
            (previous, has_ended) = (kind, kind == Tok::Semicolon || ends_body || is_included);
        }
        groups
    }

    fn kind(&self) -> Kind {
        self.all[self.current].kind
    }

    fn open(&mut self, kind: Kind, opener: usize, first: Option<usize>) {
        self.all.push(Group { kind, parent: self.current, opener, first, has_tail: false });
        self.current = self.all.len() - 1;
    }

    /// Never leaves a body.
    fn close_until(&mut self, stays: impl Fn(&Group) -> bool) {
        while !matches!(self.kind(), Kind::File | Kind::Body) && !stays(&self.all[self.current]) {
            self.current = self.all[self.current].parent;
        }
    }

    fn close_before(&mut self, page: &Page, index: usize, has_ended: bool) {
        let is_statement = |group: &Group| matches!(group.kind, Kind::Statement(_));
        match page.pieces[index].kind {
            Tok::Else => {
                self.close_until(|group| group.kind == Kind::Statement(Tok::If) && !group.has_tail);
                self.all[self.current].has_tail = true;
            }
            _ if has_ended => self.close_until(|_| false),
            Tok::OpenBrace if page.file.is_body(index) => {
                self.close_until(is_statement);
                self.all[self.current].has_tail |= self.kind() != Kind::Statement(Tok::If);
            }
            Tok::Semicolon | Tok::In | Tok::Then => self.close_until(is_statement),
            Tok::Comma => self.close_until(|group| group.kind.is_list() || is_statement(group)),
            kind if kind.is_closer() => self.close_until(|group| group.kind.has_brackets()),
            _ => {}
        }
    }

    /// Opens the statement or the element that starts with this token, if one does.
    fn start_item(&mut self, page: &Page, index: usize, previous: Tok) {
        let kind = page.pieces[index].kind;
        if kind.is_closer() || kind == Tok::Comma {
            return;
        }
        let start = with_comments(page, index);
        let group = &mut self.all[self.current];
        match group.kind {
            Kind::File | Kind::Body | Kind::Branch => self.open(Kind::Statement(kind), index, None),
            Kind::Dag if group.first.is_none() && !starts_argument(previous, kind) => {}
            Kind::Statement(_) | Kind::Element => {}
            list_or_value => {
                group.first.get_or_insert(start);
                if list_or_value.is_list() {
                    self.open(Kind::Element, index, Some(start));
                }
            }
        }
    }

    fn open_after(&mut self, page: &Page, index: usize, previous: Tok) {
        use Tok::*;
        let kind = match (page.pieces[index].kind, self.kind()) {
            (kind, _) if kind.is_closer() => {
                self.current = self.all[self.current].parent;
                return;
            }
            (OpenBrace, _) if page.file.is_body(index) => Kind::Body,
            (Less, Kind::Statement(Class | Multiclass)) => Kind::Parameters,
            (OpenParen, _) if !opens_operands(page, index, previous) => Kind::Dag,
            (kind, _) if kind.is_opener() => Kind::Brackets,
            (Colon, Kind::Statement(_)) => Kind::Parents,
            (Equals, _) => Kind::Value,
            (Let | Assert | Dump, _) => Kind::Clauses,
            (In | Then | Else, _) => Kind::Branch,
            _ => return,
        };
        self.open(kind, index, None);
    }
}

pub(super) fn ends_value(kind: Tok) -> bool {
    kind.is_closer() || is_atom(kind)
}

fn is_atom(kind: Tok) -> bool {
    use Tok::*;
    matches!(kind, Name | DagName | Int | Binary | String | Code | True | False | Question)
}

/// Whether a dag's operator ends between these tokens.
fn starts_argument(previous: Tok, kind: Tok) -> bool {
    let starts_value = is_atom(kind) || matches!(kind, Tok::OpenParen | Tok::Bang);
    previous == Tok::DagName || ends_value(previous) && starts_value
}

/// Whether a `(` belongs to an operator such as `!if` or `!cast<int>`.
pub(super) fn opens_operands(page: &Page, index: usize, previous: Tok) -> bool {
    let before = |index: usize| (0..index).rev().find(|&it| !page.pieces[it].kind.is_trivia());
    let before_type = || before(page.file.partner(before(index)?)?);
    previous == Tok::Bang
        || previous == Tok::Greater && before_type().and_then(|it| page.kind(it)) == Some(Tok::Bang)
}

/// An item starts with the comments that label it, as in `/*name=*/"x"`.
fn with_comments(page: &Page, index: usize) -> usize {
    let labels = (page.line_of(index).start..index).rev();
    labels.take_while(|&before| page.pieces[before].kind == Tok::Comment).last().unwrap_or(index)
}
