//! The defs that `!cast<Class>("Name")` and `!exists` look up.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexSet;

use super::card::Card;
use super::code::Code;
use super::describe;
use crate::ide::{Place, Workspace};
use crate::records::Record;
use crate::syntax::Tok;

/// A name that is mostly computed fits too many defs to lead anywhere.
const MOST_DEFS: usize = 200;

/// The places of the defs that the string at `offset` may name.
pub(crate) fn definitions(workspace: &mut Workspace, path: &Path, offset: usize) -> Vec<Place> {
    let Some(code) = Code::new(workspace, path) else { return Vec::new() };
    let defs = named_at(&code, offset).map(|(_, defs)| defs).filter(|it| it.len() <= MOST_DEFS);
    let places = defs.into_iter().flatten().flat_map(|def| code.analysis.places_of(def));
    IndexSet::<Place>::from_iter(places).into_iter().collect()
}

pub(super) fn hover(code: &Code, offset: usize) -> Option<(Range<usize>, Card)> {
    let (string, defs) = named_at(code, offset)?;
    let card = match defs[..] {
        [] => return None,
        [def] => describe::def_card(def, ""),
        _ => {
            let mut card = Card::default();
            describe::list_defs(&mut card, "The name fits", &defs);
            card
        }
    };
    Some((string, card))
}

/// If the name is pasted together, these are the defs of the class whose names have its strings.
fn named_at<'c>(code: &'c Code, offset: usize) -> Option<(Range<usize>, Vec<Record<'c>>)> {
    let (token, string) = code.literal_at(offset)?;
    let open = *code.around(token).open.last()?;
    let operator =
        code.bang_before(open).filter(|&it| matches!(code.text(it), "!cast" | "!exists"))?;
    let class = code.mention(operator + 2)?.records().pop().filter(|it| it.is_class())?;
    let operand = Vec::from_iter(code.elements(open).into_iter().next()?);
    // The texts before, between and after the computed pieces.
    let (mut texts, mut depth) = (vec![String::new()], 0_usize);
    for piece in operand {
        let kind = code.kind(piece);
        depth =
            (depth + usize::from(kind.is_opener())).saturating_sub(usize::from(kind.is_closer()));
        match kind {
            Tok::String if depth == 0 => {
                texts.last_mut()?.push_str(code.text(piece).trim_matches('"'))
            }
            Tok::Paste => {}
            _ => texts.push(String::new()),
        }
    }
    let records = code.analysis.records();
    let defs = match &texts[..] {
        [name] => Vec::from_iter(records.def(name)),
        [first, between @ .., last] => {
            let fits = |def: &Record| {
                let inside = def.name().strip_prefix(first).and_then(|it| it.strip_suffix(last));
                inside.is_some_and(|inside| {
                    between
                        .iter()
                        .try_fold(inside, |rest, text| Some(rest.split_once(text)?.1))
                        .is_some()
                })
            };
            records.defs_of(class.name()).filter(|def| !def.is_anonymous()).filter(fits).collect()
        }
        [] => return None,
    };
    Some((string, defs))
}
