//! `$name` in a format or a pattern, which to the evaluator is only text.

mod format;
mod parts;
mod pattern;
mod written;

use std::ops::Range;
use std::path::Path;

pub(super) use format::Format;
pub(super) use parts::{Owner, Part, is_in_trait};
pub(super) use pattern::{bound_before, op_argument, with_name};

use super::card::Card;
use super::code::{Code, word_at};
use crate::ide::{Place, Workspace};
use crate::syntax::Tok;

/// Where the `$name` at `offset` is declared or bound.
pub(crate) fn definition(workspace: &mut Workspace, path: &Path, offset: usize) -> Option<Place> {
    let code = Code::new(workspace, path)?;
    let location = match dag_name(&code, offset) {
        Some(token) => code.analysis.location(path, code.range(pattern::binder(&code, token)))?,
        None => {
            let (token, name) = name_in_literal(&code, offset)?;
            let name = code.source()[name].trim_start_matches('$');
            Owner::of(&code, token).part(name)?.location(&code)?
        }
    };
    Some(code.analysis.place(&location))
}

pub(super) fn hover(code: &Code, offset: usize) -> Option<(Range<usize>, Card)> {
    if let Some(token) = dag_name(code, offset) {
        let owner = Owner::of(code, token);
        let part = owner.part(&code.text(token)[1..]).filter(|_| parts::is_declared(code, token));
        let card = part.map(Part::card).or_else(|| pattern::card(code, token))?;
        return Some((code.range(token), card));
    }
    Format::at(code, offset).and_then(|format| format.directive_card()).or_else(|| {
        let (token, name) = name_in_literal(code, offset)?;
        let owner = Owner::of(code, token);
        Some((name.clone(), owner.part(code.source()[name].trim_start_matches('$'))?.card()))
    })
}

fn dag_name(code: &Code, offset: usize) -> Option<usize> {
    code.token_at(offset).filter(|&token| code.kind(token) == Tok::DagName)
}

/// A `$name` in a string or in code, or a string that is all one name, as traits take them.
fn name_in_literal(code: &Code, offset: usize) -> Option<(usize, Range<usize>)> {
    let (token, inside) = code.literal_at(offset)?;
    let on_sign = code.source().get(offset..)?.starts_with('$');
    let word = word_at(code.source(), offset + usize::from(on_sign), &[]);
    if code.source()[..word.start].ends_with('$') {
        return Some((token, word.start - 1..word.end));
    }
    (word == inside && is_in_trait(code, token)).then_some((token, word))
}
