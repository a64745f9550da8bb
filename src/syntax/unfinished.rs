//! A statement that its file leaves unfinished.
//!
//! An include splices tokens, so such a statement takes in those of another file, and may be valid
//! with them. If it is not, the error belongs where its own file broke off.

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use super::parser::{describe_quoted, open_braces, parse};
use super::stream::Chunk;
use super::token::{Tok, Token, statements_in};
use crate::diagnostic::{Diagnostic, Severity};
use crate::order::Order;
use crate::source::{Location, Sources, Span};

/// How many seams of one statement are tried. Each costs a parse.
const MOST_TRIALS: usize = 8;

/// A place where the tokens go on in another file.
struct Seam {
    /// The index of the first token from the file before the seam.
    start: usize,
    /// The index of the first token after the seam.
    end: usize,
    /// Whether that file has ended. Otherwise it includes the next one.
    is_file_end: bool,
}

fn file_of(token: &Token, sources: &Sources) -> u32 {
    sources.file_at(token.span.start).base
}

fn seams(tokens: &[Token], sources: &Sources) -> Vec<Seam> {
    let (mut starts, mut seams, mut end) = (FxHashMap::default(), Vec::new(), 0);
    for run in tokens.chunk_by(|one, next| file_of(one, sources) == file_of(next, sources)) {
        let file = sources.file_at(run[0].span.start);
        let start = *starts.entry(file.base).or_insert(end);
        end += run.len();
        if let Some(next) = tokens.get(end) {
            let include = sources.file_at(next.span.start).included_at.as_ref();
            let mut includes = std::iter::successors(include, |it| it.included_at());
            seams.push(Seam { start, end, is_file_end: includes.all(|it| it.path() != file.path) });
        }
    }
    seams
}

fn after(token: &Token, sources: &Sources) -> Location {
    sources.locate(Span::new(token.span.end, token.span.end))
}

/// If the chunk's syntax error comes of an unfinished file: that statement with its own error, and
/// the statements that it has taken in.
pub(super) fn split(chunk: &Chunk, sources: &Sources) -> Option<Vec<Chunk>> {
    if !chunk.errors.is_empty() {
        return None;
    }
    let tokens = &chunk.tokens;
    let (end, error) = blame(tokens, sources)?;
    // Inside a block of the next file, that whole block fails, as with any syntax error.
    let mut depths = tokens[end..].iter().scan(0_isize, |depth, token| {
        *depth += isize::from(token.kind == Tok::OpenBrace);
        *depth -= isize::from(token.kind == Tok::CloseBrace);
        Some(*depth)
    });
    let stands_alone = tokens[end].kind.starts_statement() && depths.all(|depth| depth >= 0);
    let (own, rest) = tokens.split_at(if stands_alone { end } else { tokens.len() });
    let mut broken = Chunk::spliced(own);
    (broken.errors, broken.remarks) = (vec![error], chunk.remarks.clone());
    let rest = statements_in(rest).map(Chunk::spliced);
    Some(std::iter::once(broken).chain(rest).collect())
}

/// A file is to blame if it opens a brace that nothing closes, or if the parser gets further
/// without its tokens.
fn blame(tokens: &[Token], sources: &Sources) -> Option<(usize, Diagnostic)> {
    let refusal = |tokens: &[Token]| parse(tokens, sources, &Bump::new()).err();
    let mut seams = seams(tokens, sources);
    let refused = seams.first().and_then(|_| refusal(tokens))?.index;
    let refused_file = file_of(tokens.get(refused).or(tokens.last())?, sources);
    let mut depths = vec![0];
    for token in tokens {
        depths.push(token.kind.depth_after(depths[depths.len() - 1]));
    }
    seams.retain(|&Seam { start, end, .. }| {
        let looks_whole = depths[end] <= depths[start]
            && matches!(tokens[end - 1].kind, Tok::Semicolon | Tok::CloseBrace);
        end <= refused
            && (end == refused || !looks_whole)
            && file_of(&tokens[start], sources) != refused_file
    });
    // An include within a statement is usual, and a file that ends within one is not.
    seams.order_by_key(|seam| if seam.is_file_end { seam.end } else { usize::MAX - seam.end });
    let never_closed = open_braces(tokens);
    seams.into_iter().take(MOST_TRIALS).find_map(|Seam { start, end, is_file_end }| {
        let file = file_of(&tokens[start], sources);
        let is_own = |&index: &usize| index < end && file_of(&tokens[index], sources) == file;
        let gets_further = || {
            let without = refusal(&[&tokens[..start], &tokens[end..]].concat());
            without.is_none_or(|it| it.index + (end - start) > refused)
        };
        if !never_closed.iter().any(is_own) && !gets_further() {
            return None;
        }
        let wanted = describe_quoted(&refusal(&tokens[..end])?.expected);
        let error = Diagnostic::error(match is_file_end {
            true => format!("expected {wanted}, but the file ends"),
            false => format!("expected {wanted}; the `include` that follows does not finish this"),
        });
        let mut error = error.at(after(&tokens[end - 1], sources));
        if let Some(brace) = open_braces(&tokens[..end]).into_iter().rfind(is_own) {
            error = error.with_step("this `{` is still open", sources.locate(tokens[brace].span));
        }
        Some((end, error))
    })
}

/// The end of a file whose last word is `in`, `then` or `else`. That is valid, and applies to the
/// next statement of another file.
pub(crate) struct Dangling(Location);

impl Dangling {
    pub(super) fn find(chunk: &Chunk, sources: &Sources) -> Option<Self> {
        if chunk.span().is_some() {
            return None;
        }
        let ends = seams(&chunk.tokens, sources).into_iter().filter(|seam| seam.is_file_end);
        let mut lasts = ends.map(|seam| &chunk.tokens[seam.end - 1]);
        let last = lasts.find(|token| matches!(token.kind, Tok::In | Tok::Then | Tok::Else))?;
        Some(Dangling(after(last, sources)))
    }

    /// Moves here the errors that the statement has caused in other files.
    pub fn claim(&self, diagnostics: &mut [Diagnostic]) {
        for error in diagnostics.iter_mut().filter(|it| it.severity() == Severity::Error) {
            if let Some(place) = error.location().filter(|it| it.path() != self.0.path()) {
                let step = format!("so this is taken instead, and fails: {}", error.message());
                *error = Diagnostic::error("expected a statement, but the file ends")
                    .at(self.0.clone())
                    .with_step(step, place.clone());
            }
        }
    }
}
