//! Hover: describes the name, operator or `$name` under the cursor.

use std::ops::Range;
use std::path::Path;

use super::card::Card;
use super::code::Code;
use super::operators::Operator;
use super::{cast, describe, dollar};
use crate::ide::Workspace;

pub(crate) struct Hover {
    pub range: Range<usize>,
    pub markdown: String,
}

pub(crate) fn hover(workspace: &mut Workspace, path: &Path, offset: usize) -> Option<Hover> {
    let analysis = workspace.analysis(path).ok()?;
    let (range, card) = match analysis.mention_at(path, offset) {
        Some(mention) => (mention.location().range(), describe::card(&analysis, mention)),
        None => {
            let code = Code::new(workspace, path)?;
            let card = operator(&code, offset).or_else(|| cast::hover(&code, offset));
            card.or_else(|| dollar::hover(&code, offset))?
        }
    };
    Some(Hover { range, markdown: card.finish()? })
}

fn operator(code: &Code, offset: usize) -> Option<(Range<usize>, Card)> {
    let token = code.token_at(offset)?;
    let (operator, mut card) = (Operator::named(code.text(token))?, Card::default());
    card.source(&operator.form());
    card.message(operator.gives);
    Some((code.range(token), card))
}
