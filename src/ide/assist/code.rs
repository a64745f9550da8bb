//! The tokens of a file, and what encloses each.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use crate::ide::{Analysis, Mention, Workspace};
use crate::source::Span;
use crate::syntax::{Single, Tok};

/// A file with its analysis. Tokens go by their index among those that are no comment or directive.
pub(super) struct Code<'p> {
    pub analysis: Rc<Analysis>,
    pub path: &'p Path,
    file: Single,
    /// Each token's index in `file`.
    tokens: Vec<usize>,
}

/// What has begun before a token, and not ended.
#[derive(Default)]
pub(super) struct Around {
    /// The brackets within the item, outermost first.
    pub open: Vec<usize>,
    /// The innermost `<` among them.
    pub call: Option<usize>,
    /// The first token of the statement, or of the item in a record's body.
    pub item: usize,
    /// The keyword of the `def` or `class`.
    pub record: Option<usize>,
}

impl<'p> Code<'p> {
    pub fn new(workspace: &mut Workspace, path: &'p Path) -> Option<Self> {
        let file = Single::parse(path, workspace.text(path)?.as_bytes());
        let all = file.tokens();
        let tokens = (0..all.len()).filter(|&index| !all[index].kind.is_trivia()).collect();
        Some(Code { analysis: workspace.analysis(path).ok()?, path, file, tokens })
    }

    pub fn source(&self) -> &str {
        self.file.text()
    }

    /// Past the last token stands an empty, invalid one.
    pub fn kind(&self, token: usize) -> Tok {
        self.tokens.get(token).map_or(Tok::Invalid, |&index| self.file.tokens()[index].kind)
    }

    /// A file starts as if after a statement.
    pub fn kind_before(&self, token: usize) -> Tok {
        token.checked_sub(1).map_or(Tok::Semicolon, |previous| self.kind(previous))
    }

    pub fn range(&self, token: usize) -> Range<usize> {
        let span = self.tokens.get(token).map(|&index| self.file.tokens()[index].span);
        let end = self.source().len();
        span.map_or(end..end, Span::range)
    }

    pub fn text(&self, token: usize) -> &str {
        &self.source()[self.range(token)]
    }

    pub fn mention(&self, token: usize) -> Option<Mention<'_>> {
        let start = (self.kind(token) == Tok::Name).then(|| self.range(token).start)?;
        self.analysis.mention_at(self.path, start)
    }

    /// How many tokens end at `offset` or before it.
    pub fn count_before(&self, offset: usize) -> usize {
        self.tokens.partition_point(|&index| self.file.tokens()[index].span.end as usize <= offset)
    }

    /// The token that holds `offset`, or a word that ends there.
    pub fn token_at(&self, offset: usize) -> Option<usize> {
        let next = self.count_before(offset);
        let ends_word = |&last: &usize| {
            self.range(last).end == offset
                && matches!(self.kind(last), Tok::Name | Tok::DagName | Tok::Bang)
        };
        next.checked_sub(1).filter(ends_word).or(self.range(next).contains(&offset).then_some(next))
    }

    pub fn is_in_comment(&self, offset: usize) -> bool {
        let last = offset.checked_sub(1).map(|last| self.file.index_at(last as u32));
        last.and_then(|index| self.file.tokens().get(index)).is_some_and(|token| {
            let is_closed =
                token.span.end as usize == offset && self.file.slice(token.span).starts_with("/*");
            token.kind.is_trivia() && (token.span.start as usize) < offset && !is_closed
        })
    }

    /// The token, and the bytes between its quotes, of the string or code that holds `offset`.
    /// It may lack its end.
    pub fn literal_at(&self, offset: usize) -> Option<(usize, Range<usize>)> {
        let token = self.count_before(offset.checked_sub(1)?);
        let quote = ["\"", "[{"].into_iter().find(|quote| self.text(token).starts_with(quote))?;
        let closing = if self.kind(token) == Tok::Invalid { 0 } else { quote.len() };
        let inside = self.range(token).start + quote.len()..self.range(token).end - closing;
        (inside.start..=inside.end).contains(&offset).then_some((token, inside))
    }

    pub fn is_body_brace(&self, token: usize) -> bool {
        self.tokens.get(token).is_some_and(|&index| self.file.is_body(index))
    }

    /// Whether no expression goes on past this token.
    fn ends_item(&self, token: usize) -> bool {
        let kind = self.kind(token);
        token >= self.tokens.len()
            || matches!(kind, Tok::Semicolon | Tok::In | Tok::Then | Tok::Include)
            || kind.starts_statement()
            || self.is_body_brace(token)
    }

    /// The token after this one, or after the brackets that this one opens.
    fn skip(&self, token: usize) -> usize {
        if !self.kind(token).is_opener() {
            return token + 1;
        }
        self.partner(token).map_or_else(|| self.end_of_item(token), |closer| closer + 1)
    }

    fn partner(&self, bracket: usize) -> Option<usize> {
        let partner = self.file.partner(self.tokens[bracket])?;
        Some(self.tokens.partition_point(|&index| index < partner))
    }

    /// The token that ends the item, or the head of the statement, which starts at `first`.
    pub fn end_of_item(&self, first: usize) -> usize {
        (first + 1..).find(|&token| self.ends_item(token)).unwrap_or(first)
    }

    /// The tokens between the commas of a bracket, which may lack its end. A dag's operator is
    /// with its first argument.
    pub fn elements(&self, open: usize) -> Vec<Range<usize>> {
        let (mut elements, mut start, mut token) = (Vec::new(), open + 1, open + 1);
        while !self.ends_item(token) && !self.kind(token).is_closer() {
            if self.kind(token) == Tok::Comma {
                elements.push(start..token);
                start = token + 1;
            }
            token = self.skip(token);
        }
        elements.push(start..token);
        elements
    }

    /// The `name` of `name = value`.
    pub fn key(&self, element: &Range<usize>) -> Option<&str> {
        let has_key = element.len() > 1 && self.kind(element.start + 1) == Tok::Equals;
        has_key.then(|| self.text(element.start))
    }

    /// The operator of the call whose `(` this is.
    pub fn bang_before(&self, open: usize) -> Option<usize> {
        let mut last = open.checked_sub(1).filter(|_| self.kind(open) == Tok::OpenParen)?;
        if self.kind(last) == Tok::Greater {
            last = self.partner(last)?.checked_sub(1)?;
        }
        (self.kind(last) == Tok::Bang).then_some(last)
    }

    pub fn opens_dag(&self, token: usize) -> bool {
        self.kind(token) == Tok::OpenParen && self.bang_before(token).is_none()
    }

    /// The name of the field or variable that the item which starts at `first` gives a value.
    pub fn target_of(&self, first: usize) -> Option<usize> {
        if matches!(self.kind(first), Tok::Def | Tok::Defm | Tok::Class | Tok::Multiclass) {
            return None;
        }
        (first..self.end_of_item(first)).find(|&token| self.kind(token + 1) == Tok::Equals)
    }

    pub fn around(&self, token: usize) -> Around {
        let (mut around, mut is_in_body) = (Around::default(), false);
        for earlier in 0..token.min(self.tokens.len()) {
            let kind = self.kind(earlier);
            if self.ends_item(earlier) {
                around.open.clear();
                around.item = earlier + usize::from(!kind.starts_statement());
                (around.record, is_in_body) = match kind {
                    Tok::Def | Tok::Class => (Some(earlier), false),
                    Tok::OpenBrace => (around.record, true),
                    Tok::Semicolon | Tok::Let | Tok::Defvar | Tok::Assert | Tok::Dump
                        if is_in_body =>
                    {
                        (around.record, true)
                    }
                    _ => (None, false),
                };
            } else if let Some(opener) = kind.opener() {
                let position = around.open.iter().rposition(|&open| self.kind(open) == opener);
                around.open.truncate(position.unwrap_or(around.open.len()));
            } else if kind.is_opener() {
                around.open.push(earlier);
            }
        }
        around.call = around.open.iter().copied().rfind(|&open| self.kind(open) == Tok::Less);
        around
    }

    /// The head and the items of the record whose keyword this is.
    pub fn items_of(&self, keyword: usize) -> Vec<Range<usize>> {
        let mut end = self.end_of_item(keyword);
        let mut items = vec![keyword..end; 1];
        let has_body = self.kind(end) == Tok::OpenBrace;
        let ends_record = |kind: Tok| {
            matches!(kind, Tok::CloseBrace | Tok::Invalid)
                || kind.declares_name() && kind != Tok::Defvar
        };
        while has_body && !ends_record(self.kind(end)) {
            let start = end + usize::from(!self.kind(end).starts_statement());
            if ends_record(self.kind(start)) {
                break;
            }
            end = self.end_of_item(start);
            items.push(start..end);
        }
        items
    }
}

/// Which of `elements` a token is in, or stands right after.
pub(super) fn position_in(elements: &[Range<usize>], token: usize) -> usize {
    elements.partition_point(|element| element.start <= token).saturating_sub(1)
}

/// The word around `offset`, which is a boundary of characters.
pub(super) fn word_at(text: &str, offset: usize, also: &[char]) -> Range<usize> {
    let is_part = |it: char| it.is_ascii_alphanumeric() || it == '_' || also.contains(&it);
    let after = text[offset..].trim_start_matches(is_part);
    text[..offset].trim_end_matches(is_part).len()..text.len() - after.len()
}
