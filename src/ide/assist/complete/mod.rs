//! Completion: lists what may be written at the cursor.

mod in_text;
mod includes;
mod methods;
mod names;
mod offers;

use std::path::Path;

pub(crate) use offers::{CompletionKind, Completions};
use offers::{Offers, Rank};

use super::card::Card;
use super::code::{Code, word_at};
use super::dollar;
use super::operators::Operator;
use crate::ide::Workspace;
use crate::syntax::Tok;

pub(crate) fn complete(workspace: &mut Workspace, path: &Path, offset: usize) -> Completions {
    let code = Code::new(workspace, path).filter(|code| code.source().is_char_boundary(offset));
    let code = code.filter(|code| !code.is_in_comment(offset));
    let found = code.and_then(|code| match code.literal_at(offset) {
        Some((token, inside)) if code.kind_before(token) == Tok::Include => {
            Some(includes::complete(workspace, &code, inside, offset))
        }
        Some(_) => methods::complete(&code, offset).or_else(|| in_text::complete(&code, offset)),
        None => Some(in_code(workspace, &code, offset)),
    });
    found.unwrap_or_else(|| Offers::new("", offset..offset, offset).finish())
}

fn in_code(workspace: &mut Workspace, code: &Code, offset: usize) -> Completions {
    let (source, mut word) = (code.source(), word_at(code.source(), offset, &[]));
    let sign = source[..word.start].chars().next_back().filter(|last| "!$".contains(*last));
    word.start -= usize::from(sign.is_some());
    let token = code.count_before(word.start);
    let mut offers = Offers::new(source, word.clone(), offset);
    match sign {
        Some('!') => {
            for operator in Operator::all() {
                let label = format!("!{}", operator.name());
                offers.add(label, Rank::Fits, CompletionKind::Operator, move || {
                    let mut card = Card::default();
                    card.message(operator.gives);
                    (operator.form(), card)
                });
            }
        }
        // After a colon, a new name is being made.
        Some(_) if code.kind_before(token) == Tok::Colon => {}
        Some(_) => {
            for name in dollar::bound_before(code, token) {
                offers.add_word(format!("${name}"), Rank::Fits, CompletionKind::DollarName);
            }
        }
        None => return names::complete(workspace, code, token, word, offset),
    }
    offers.finish()
}
