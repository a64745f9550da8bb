//! Tokens with includes spliced in and directives obeyed, cut into top-level statements.
//!
//! The cuts keep the syntax tree small, and let parsing go on after a syntax error.

use std::ops::Range;
use std::sync::Arc;

use logos::Logos;
use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::{Misuse, Regions, Skips, directive_at};
use super::token::{LexError, Tok, Token, line_length, unescape};
use super::{Includes, stray};
use crate::diagnostic::{Cause, Diagnostic, LookAlike};
use crate::limits::{Limit, Limits};
use crate::source::{Location, SourceFile, Span};

/// What reading counts as against the work limit, beside one step for each eight bytes.
const STEPS_PER_TOKEN: u64 = 20;
const STEPS_PER_INCLUDE: u64 = 500;

const USUAL_TOKENS: usize = 32;
/// How much room a chunk keeps for its next statement.
const MOST_TOKENS_KEPT: usize = 256;

/// The tokens of one top-level statement.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(super) tokens: Vec<Token>,
    /// Errors that make the statement not worth parsing.
    pub(super) errors: Vec<Diagnostic>,
    /// Errors and warnings that leave it fit to parse, as about a file that was opened on the way.
    pub(super) remarks: Vec<Diagnostic>,
    /// Whether the errors leave unknown parts of the input unread.
    pub lacks_text: bool,
    /// Whether it reaches the next statement with no include, directive or error on the way.
    pub(super) is_plain: bool,
    /// How many tokens there were at the first such pause after the first token.
    first_gap: Option<usize>,
}

impl Chunk {
    /// For tokens that may come from several files.
    pub(super) fn spliced(tokens: &[Token]) -> Self {
        Chunk { tokens: tokens.to_vec(), first_gap: Some(0), ..Chunk::default() }
    }

    /// From the first token to the last, if nothing else stands between them.
    pub(super) fn span(&self) -> Option<Span> {
        let (first, last) = (self.tokens.first()?, self.tokens.last()?);
        let is_whole = self.first_gap.is_none_or(|count| count == self.tokens.len());
        is_whole.then(|| Span::new(first.span.start, last.span.end))
    }

    pub(super) fn offset_in_each_file(&self) -> impl Iterator<Item = u32> {
        let count = if self.span().is_some() { 1 } else { self.tokens.len() };
        self.tokens[..count].iter().map(|token| token.span.start)
    }
}

/// Plain statements of one file.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The span offset of the statement after them.
    pub end: u32,
    pub tokens: usize,
}

struct OpenFile {
    file: Arc<SourceFile>,
    offset: usize,
    regions: Regions,
    /// How many macros there were on entry. Entering again with no more is endless.
    macros_known: usize,
}

impl OpenFile {
    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file.base + range.start as u32, self.file.base + range.end as u32)
    }
}

/// Why lexing a file paused.
enum Pause {
    StatementEnd,
    FileEnd,
    Include(Range<usize>),
    Directive(usize),
    Error(LexError, Range<usize>),
}

pub(crate) struct TokenStream<'a> {
    pub includes: Includes<'a>,
    limits: Limits,
    open: Vec<OpenFile>,
    macros: FxHashSet<String>,
    /// By the base offset of their file.
    skips: FxHashMap<u32, Skips>,
    brace_depth: usize,
    steps: u64,
    /// An error that came between two statements, and belongs to neither.
    held_back: Chunk,
}

impl<'a> TokenStream<'a> {
    pub fn new(
        includes: Includes<'a>,
        input: Arc<SourceFile>,
        macros: &[String],
        limits: Limits,
    ) -> Self {
        let macros = macros.iter().cloned().collect();
        let (open, skips, brace_depth, steps, held_back) = Default::default();
        let mut stream =
            TokenStream { includes, limits, open, macros, skips, brace_depth, steps, held_back };
        stream.enter(input);
        stream
    }

    /// Replaces `chunk` with the next statement. Gives `false` at the end of the input.
    pub fn next_statement(&mut self, chunk: &mut Chunk) -> bool {
        chunk.tokens.clear();
        chunk.tokens.shrink_to(MOST_TOKENS_KEPT);
        chunk.tokens.reserve(USUAL_TOKENS);
        chunk.remarks.clear();
        chunk.errors = std::mem::take(&mut self.held_back.errors);
        chunk.lacks_text = std::mem::take(&mut self.held_back.lacks_text);
        (chunk.is_plain, chunk.first_gap) = (!chunk.lacks_text, None);
        if chunk.lacks_text {
            return true;
        }
        while let Some(pause) = self.lex(&mut chunk.tokens) {
            if !matches!(pause, Pause::StatementEnd) {
                chunk.is_plain = false;
                let count = Some(chunk.tokens.len()).filter(|&count| count > 0);
                chunk.first_gap = chunk.first_gap.or(count);
            }
            let outcome = match pause {
                Pause::StatementEnd => break,
                Pause::FileEnd => self.leave(),
                Pause::Include(keyword) => self.include(keyword),
                Pause::Directive(at) => self.obey(at),
                Pause::Error(error, range) => self.invalid(error, range, chunk),
            };
            if let Err(error) = outcome {
                let is_between = self.may_end(&chunk.tokens);
                let owner = if is_between { &mut self.held_back } else { &mut *chunk };
                owner.errors.push(error);
                owner.lacks_text = true;
                if is_between || chunk.tokens.is_empty() {
                    break;
                }
            }
        }
        chunk.remarks.append(&mut self.includes.warnings);
        self.steps += chunk.tokens.len() as u64 * STEPS_PER_TOKEN;
        !chunk.tokens.is_empty() || !chunk.errors.is_empty()
    }

    /// The span offset where reading goes on.
    pub(super) fn offset(&self) -> Option<u32> {
        self.open.last().map(|current| current.file.base + current.offset as u32)
    }

    /// [`Self::offset`], if other loads read this file too and nothing waits to be reported.
    pub(super) fn shared_offset(&self) -> Option<u32> {
        let is_clear = self.includes.warnings.is_empty() && !self.held_back.lacks_text;
        let is_common = self.includes.is_common(&self.open.last()?.file);
        self.offset().filter(|_| is_common && is_clear && self.brace_depth == 0)
    }

    /// Goes past statements that start at [`Self::shared_offset`].
    pub(super) fn skip(&mut self, stretch: Stretch) {
        let current = self.current();
        current.offset = (stretch.end - current.file.base) as usize;
        self.steps += stretch.tokens as u64 * STEPS_PER_TOKEN;
    }

    fn may_end(&self, tokens: &[Token]) -> bool {
        let last = tokens.last().map(|token| token.kind);
        self.brace_depth == 0 && matches!(last, Some(Tok::Semicolon | Tok::CloseBrace))
    }

    /// Lexes the innermost file until something needs attention.
    fn lex(&mut self, tokens: &mut Vec<Token>) -> Option<Pause> {
        let current = self.open.last_mut()?;
        let text = current.file.text.as_str();
        let mut lexer = Tok::lexer(text);
        lexer.bump(current.offset);
        let mut previous = tokens.last().map(|token| token.kind);
        let mut previous_end = current.offset;
        let pause = loop {
            let next = lexer.next();
            let range = lexer.span();
            let mut kind = match next {
                Some(Ok(kind)) => kind,
                Some(Err(error)) => break Pause::Error(error, range),
                None => break Pause::FileEnd,
            };
            match (previous, kind) {
                (_, Tok::Include) => break Pause::Include(range),
                (_, Tok::Paste)
                    if directive_at(&text[range.start..]).is_some()
                        && (previous_end == 0
                            || text[previous_end..range.start].contains('\n')) =>
                {
                    break Pause::Directive(range.start);
                }
                (Some(Tok::Semicolon | Tok::CloseBrace), _)
                    if self.brace_depth == 0 && kind.starts_statement() =>
                {
                    current.offset = range.start;
                    return Some(Pause::StatementEnd);
                }
                (Some(Tok::String | Tok::MoreString), Tok::String) => kind = Tok::MoreString,
                (Some(Tok::Paste), Tok::Colon | Tok::Semicolon | Tok::OpenBrace) => {
                    tokens.last_mut()?.kind = Tok::TrailingPaste;
                }
                _ => {}
            }
            self.brace_depth = kind.depth_after(self.brace_depth);
            (previous, previous_end) = (Some(kind), range.end);
            tokens.push(Token { kind, span: current.span(range) });
        };
        current.offset = lexer.span().end;
        Some(pause)
    }

    fn current(&mut self) -> &mut OpenFile {
        self.open.last_mut().expect("lexing pauses only in an open file")
    }

    fn locate(&mut self, range: Range<usize>) -> Location {
        let span = self.current().span(range);
        self.includes.sources.locate(span)
    }

    fn error(&mut self, message: &str, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(self.locate(range))
    }

    /// The error for a character at `at` that only looks like what belongs there.
    fn look_alike(&mut self, at: usize) -> Diagnostic {
        let rest = &self.current().file.text[at..];
        let end = at + rest.chars().next().map_or(1, char::len_utf8);
        stray::describe(LexError::UnexpectedCharacter, rest).at(self.locate(at..end))
    }

    fn invalid(
        &mut self,
        error: LexError,
        range: Range<usize>,
        chunk: &mut Chunk,
    ) -> Result<(), Diagnostic> {
        let text = self.current().file.text.clone();
        if let Some(at) = stray::in_directive(&text, range.start) {
            let error = self.look_alike(at);
            self.open.pop();
            return Err(error);
        }
        let is_space = stray::passes_for_space(&text, range.clone());
        // Later errors in the same statement mostly follow from the first, or repeat it.
        let list = if is_space { &mut chunk.remarks } else { &mut chunk.errors };
        if list.is_empty() {
            list.push(stray::describe(error, &text[range.start..]).at(self.locate(range.clone())));
        }
        if !is_space {
            chunk.tokens.push(Token { kind: Tok::Invalid, span: self.current().span(range) });
        }
        Ok(())
    }

    fn misused_directive(&mut self, (message, range): Misuse) -> Diagnostic {
        let text = self.current().file.text.clone();
        if let Some(at) = stray::in_directive(&text, range.start) {
            return self.look_alike(at);
        }
        let error = self.error(message, range);
        // In text that is skipped, a spoiled directive shows only by being missed.
        let Some(at) = stray::in_any_directive(&text) else { return error };
        error
            .with_step("this character keeps its line from being a directive", self.locate(at..at))
            .with_hints(text[at..].chars().next().and_then(LookAlike::hint))
    }

    fn obey(&mut self, at: usize) -> Result<(), Diagnostic> {
        let Some(current) = self.open.last_mut() else { return Ok(()) };
        let skips = self.skips.entry(current.file.base).or_default();
        match current.regions.obey(&current.file.text, at, &mut self.macros, skips) {
            Ok(offset) => {
                current.offset = offset;
                Ok(())
            }
            Err(misuse) => {
                // Which text the rest of the file means to exclude is now unknown.
                let error = self.misused_directive(misuse);
                self.open.pop();
                Err(error)
            }
        }
    }

    fn enter(&mut self, file: Arc<SourceFile>) {
        let macros_known = self.macros.len();
        self.open.push(OpenFile { file, offset: 0, regions: Regions::default(), macros_known });
    }

    fn leave(&mut self) -> Result<(), Diagnostic> {
        let closed = self.current().regions.close();
        let outcome = closed.map_err(|misuse| self.misused_directive(misuse));
        self.open.pop();
        outcome
    }

    fn include(&mut self, keyword: Range<usize>) -> Result<(), Diagnostic> {
        let includer = self.current().file.clone();
        let mut lexer = Tok::lexer(&includer.text);
        lexer.bump(keyword.end);
        if lexer.next() != Some(Ok(Tok::String)) {
            if lexer.slice().chars().next().and_then(LookAlike::of).is_none() {
                return Err(self.error("expected a file name in quotes after `include`", keyword));
            }
            // The rest of the line would only give more errors.
            let at = lexer.span().start;
            self.current().offset = at + line_length(&includer.text[at..]);
            return Err(self.look_alike(at));
        }
        self.current().offset = lexer.span().end;
        let place = self.locate(lexer.span());
        let name = unescape(lexer.slice()).map_err(|_| {
            let error = Diagnostic::error("invalid escape in the file name").at(place.clone());
            error.with_hint("separate folders with `/`")
        })?;
        let file = self.includes.open(&name, &place)?;
        self.steps += STEPS_PER_INCLUDE + file.text.len() as u64 / 8;
        if let Some(refusal) = self.refuse(&file) {
            self.open.clear();
            return Err(refusal.at(place));
        }
        self.enter(file);
        Ok(())
    }

    /// The error for an include that would never end, or that passes a limit.
    fn refuse(&self, file: &SourceFile) -> Option<Diagnostic> {
        let is_repeat =
            |open: &OpenFile| open.macros_known == self.macros.len() && open.file.text == file.text;
        if let Some(start) = self.open.iter().position(is_repeat) {
            let files = self.open[start..].iter().map(|open| &*open.file).chain([file]);
            let names: Vec<_> = files.map(|file| file.path.display().to_string()).collect();
            let error = Diagnostic::error(format!("include cycle: {}", names.join(" -> ")));
            return Some(error.with_hint("guard a file with `#ifndef`, `#define` and `#endif`"));
        }
        let limit = match () {
            _ if self.open.len() > self.limits.include_depth => Limit::IncludeDepth,
            _ if self.steps > self.limits.steps() => Limit::Work,
            _ => return None,
        };
        Some(Diagnostic::error(self.limits.refusal(limit)).with_cause(Cause::PastLimit(limit)))
    }
}
