//! The names in the dags of a pattern, which may be half typed.

use indexmap::IndexMap;

use crate::ide::SymbolKind;
use crate::ide::assist::card::Card;
use crate::ide::assist::code::{Code, position_in};
use crate::ods::Op;
use crate::ods::pattern::{EITHER, split_suffix};
use crate::syntax::Tok;

/// The token that binds each name which the dags around `token` share, in the order written.
/// They are those of one list of template arguments, or else of one item.
fn bindings<'c>(code: &'c Code, token: usize) -> IndexMap<&'c str, usize> {
    let around = code.around(token);
    let outside = around.open.iter().take_while(|&&open| !code.opens_dag(open));
    let call = outside.filter(|&&open| code.kind(open) == Tok::Less).last();
    let (first, end) = match call.map(|&open| code.elements(open)).as_deref() {
        Some(all @ [first, ..]) => (first.clone(), all[all.len() - 1].end.max(token + 1)),
        _ => (around.item..around.item, code.end_of_item(around.item)),
    };
    let names = (first.start..end).filter(|&name| code.kind(name) == Tok::DagName);
    // Outside the source, a name alone is a use.
    let (binders, uses): (Vec<_>, Vec<_>) =
        names.partition(|name| first.contains(name) || code.kind_before(*name) == Tok::Colon);
    let mut bindings = IndexMap::new();
    for name in binders.into_iter().chain(uses) {
        bindings.entry(split_suffix(&code.text(name)[1..]).0).or_insert(name);
    }
    bindings
}

pub(super) fn binder(code: &Code, name: usize) -> usize {
    bindings(code, name).get(split_suffix(&code.text(name)[1..]).0).copied().unwrap_or(name)
}

/// The names that are bound before a token.
pub(in crate::ide::assist) fn bound_before<'c>(code: &'c Code, token: usize) -> Vec<&'c str> {
    let is_usable = |&(name, binder): &(&str, usize)| binder < token && name != "_";
    bindings(code, token).into_iter().filter(is_usable).map(|(name, _)| name).collect()
}

/// The op that a dag matches or builds, and the position of its argument at `token`.
pub(in crate::ide::assist) fn op_argument<'c>(
    code: &'c Code,
    open: usize,
    token: usize,
) -> Option<(Op<'c>, usize)> {
    let operator = code.mention(open + 1).filter(|it| it.kind() == SymbolKind::Def)?;
    let op = Op::alone(*operator.records().first()?)?;
    let elements = code.elements(open);
    let position = position_in(&elements, token);
    // `either` stands for two.
    let pairs = elements[..=position].iter().filter_map(|element| {
        let first = element.clone().find(|&it| code.kind(it) == Tok::OpenParen)?;
        (code.text(first + 1) == EITHER && first < token).then(|| code.elements(first))
    });
    let extra: usize = pairs.map(|pair| position_in(&pair, token)).sum();
    Some((op, position + extra))
}

/// What a name is bound to, if that is an op or one of its arguments.
pub(super) fn card(code: &Code, name: usize) -> Option<Card> {
    let binder = binder(code, name);
    let mut dags = code.around(binder).open.into_iter().rev().filter(|&open| code.opens_dag(open));
    let open = dags.find(|&open| code.text(open + 1) != EITHER)?;
    let ((op, position), mut card) = (op_argument(code, open, binder)?, Card::default());
    if binder == open + 3 && code.kind_before(binder) == Tok::Colon {
        card.message(&format!("The results of `{}`.", op.name()));
        let results =
            op.results().iter().map(|it| with_name(it.constraint().as_written(), it.name()));
        card.source(&Vec::from_iter(results).join("\n"));
        return Some(card);
    }
    let argument = op.arguments().get(position)?;
    let part = with_name(argument.constraint().as_written(), argument.name());
    card.source(&format!("// {} of {}\n{part}", argument.kind(), op.record().name()));
    card.sentence(argument.constraint().summary());
    Some(card)
}

pub(in crate::ide::assist) fn with_name(constraint: String, name: &str) -> String {
    if name.is_empty() { constraint } else { format!("{constraint}:${name}") }
}
