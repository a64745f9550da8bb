//! Comments at the ends of lines.

use super::page::{DEEPEST, LINE_WIDTH, Page};
use crate::syntax::Tok;

/// How many lines apart two comments of a stack may be.
const REACH: u32 = 3;
/// Authors wrap a comment before a word that would end past about this column.
const WRAP_COLUMN: u32 = 72;

/// Trailing comments that the author has put in one column.
pub(super) struct Stack {
    column: u32,
    comments: Vec<usize>,
}

pub(super) fn stacks(page: &Page) -> Vec<Stack> {
    let trailing = Vec::from_iter(trailing(page));
    let is_stacked = |&above: &usize, &below: &usize| {
        let (above, below) = (page.pieces[above], page.pieces[below]);
        above.column == below.column && below.line - above.line <= REACH
    };
    let is_meant = |comments: &&[usize]| {
        comments.len() > 1 && comments.iter().any(|&comment| page.pieces[comment].gap > 1)
    };
    let stacks = trailing.chunk_by(is_stacked).filter(is_meant);
    stacks.map(|it| Stack { column: page.pieces[it[0]].column, comments: it.to_vec() }).collect()
}

/// Keeps each stack in one column, though the code before it has changed, and puts the later
/// lines of a comment under its first.
pub(super) fn align(page: &mut Page, stacks: &[Stack]) {
    for stack in stacks {
        let least = stack.comments.iter().map(|&comment| page.pieces[comment - 1].end() + 1);
        let column = least.fold(stack.column, u32::max);
        stack.comments.iter().for_each(|&comment| move_to(page, comment, column));
    }
    for comment in Vec::from_iter(trailing(page)) {
        let column = page.pieces[comment].column.max(page.pieces[comment - 1].end() + 1);
        move_to(page, comment, column);
        let mut last = comment;
        while page.pieces[comment - 1].kind != Tok::CloseBrace && runs_on(page, last) {
            last += 1;
            page.pieces[last].column = column.min(DEEPEST);
        }
    }
}

fn trailing(page: &Page) -> impl Iterator<Item = usize> {
    let last = page.lines.iter().map(|line| line.end - 1);
    last.filter(|&last| page.is_trailing_comment(last) && !page.pieces[last].is_verbatim)
}

fn move_to(page: &mut Page, comment: usize, column: u32) {
    page.pieces[comment].gap = column - page.pieces[comment - 1].end();
    page.pieces[comment].column = column;
}

/// Whether the comment's sentence goes on in the next line. The words must tell, since the old
/// indentation is not looked at.
fn runs_on(page: &Page, comment: usize) -> bool {
    let own = page.pieces[comment];
    let Some(next) = page.pieces.get(comment + 1).filter(|next| next.breaks == 1) else {
        return false;
    };
    let words = |index| Some(page.text(index).strip_prefix("//")?.trim_start_matches('/').trim());
    let (Some(above), Some(below)) = (words(comment), words(comment + 1)) else { return false };
    let first_word = below.split(' ').next().unwrap_or_default();
    let is_code = ["def", "defm", "let", "class", "include", "clang-format"].contains(&first_word)
        || below.ends_with(';');
    let is_wrapped = own.end() + 1 + first_word.len() as u32 > WRAP_COLUMN
        && own.column + next.width <= LINE_WIDTH
        && below.starts_with(char::is_alphanumeric);
    let follows_directive = page.pieces[page.line_of(comment).start].kind == Tok::Directive;
    let may_run_on = !above.ends_with('.') && !is_code && !follows_directive;
    may_run_on && (below.starts_with(char::is_lowercase) || is_wrapped)
}
