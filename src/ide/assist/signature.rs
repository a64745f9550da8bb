//! The call around the cursor: a class's or multiclass's arguments, an operator's, or an op's in a dag.

use std::ops::Range;
use std::path::Path;

use super::card::{Card, short_line};
use super::code::{Code, position_in};
use super::operators::Operator;
use super::{describe, dollar};
use crate::ide::{SymbolKind, Workspace};
use crate::syntax::Tok;

const LONGEST_PARAMETER: usize = 120;

pub(crate) struct Signature {
    pub label: String,
    /// The bytes of the label that each covers.
    pub parameters: Vec<Range<usize>>,
    pub active: Option<usize>,
    pub markdown: Option<String>,
}

impl Signature {
    fn new(
        start: &str,
        parameters: &[String],
        end: char,
        active: Option<usize>,
        card: Card,
    ) -> Self {
        let (mut label, mut ranges) = (start.to_owned(), Vec::new());
        for parameter in parameters {
            label.push_str(if ranges.is_empty() { "" } else { ", " });
            ranges.push(label.len()..label.len() + parameter.len());
            label.push_str(parameter);
        }
        label.push(end);
        let active = active.filter(|&active| active < ranges.len());
        Signature { label, parameters: ranges, active, markdown: card.finish() }
    }
}

pub(crate) fn signature_help(
    workspace: &mut Workspace,
    path: &Path,
    offset: usize,
) -> Option<Signature> {
    let code = Code::new(workspace, path)?;
    let token = code.literal_at(offset).map_or(code.count_before(offset), |(token, _)| token);
    code.around(token).open.into_iter().rev().find_map(|open| match code.kind(open) {
        Tok::Less => template(&code, open, token),
        _ if code.opens_dag(open) => op(&code, open, token),
        _ => operator(&code, open, token),
    })
}

fn template(code: &Code, open: usize, token: usize) -> Option<Signature> {
    let callee = code.mention(open.checked_sub(1)?)?;
    if !matches!(callee.kind(), SymbolKind::Class | SymbolKind::Multiclass)
        || matches!(code.kind_before(open - 1), Tok::Class | Tok::Multiclass)
    {
        return None;
    }
    let (parameters, elements) = (code.analysis.parameters(callee), code.elements(open));
    let position = position_in(&elements, token);
    let active = match code.key(&elements[position]) {
        Some(key) => parameters.iter().position(|parameter| parameter.name() == key),
        None if elements[..position].iter().any(|earlier| code.key(earlier).is_some()) => None,
        None => Some(position),
    };
    let mut card = Card::default();
    if let Some(&parameter) = active.and_then(|active| parameters.get(active)) {
        card.sentence(&describe::comment(parameter));
    }
    card.verbatim(&describe::comment(callee));
    let labels = Vec::from_iter(parameters.into_iter().map(describe::parameter));
    Some(Signature::new(&format!("{}<", callee.name()), &labels, '>', active, card))
}

fn operator(code: &Code, open: usize, token: usize) -> Option<Signature> {
    let operator = Operator::named(code.text(code.bang_before(open)?))?;
    let ((head, operands), mut card) = (operator.parts(), Card::default());
    card.message(operator.gives);
    let position = position_in(&code.elements(open), token);
    let repeated = operands.iter().position(|operand| operand.ends_with("..."));
    let active = repeated.map_or(position, |repeated| repeated.min(position));
    let labels = Vec::from_iter(operands.into_iter().map(str::to_owned));
    Some(Signature::new(&format!("{head}("), &labels, ')', Some(active), card))
}

fn op(code: &Code, open: usize, token: usize) -> Option<Signature> {
    let (op, position) = dollar::op_argument(code, open, token)?;
    let labels = Vec::from_iter(op.arguments().iter().map(|argument| {
        let constraint = short_line(&argument.constraint().as_written(), LONGEST_PARAMETER);
        dollar::with_name(constraint, &short_line(argument.name(), LONGEST_PARAMETER))
    }));
    let mut card = Card::default();
    card.sentence(op.summary());
    Some(Signature::new(&format!("({} ", op.record().name()), &labels, ')', Some(position), card))
}
