//! Inlay hints: the names of template arguments, and computed values, where they are not obvious.

use std::ops::Range;
use std::path::Path;

use super::card::count_of_defs;
use super::code::Code;
use crate::ide::{Mention, SymbolKind, Workspace};
use crate::order::Order;
use crate::records::{Value, ValueKind};
use crate::syntax::Tok;

const LONGEST_VALUE: usize = 40;
/// A shorter name of a template argument explains nothing.
const SHORTEST_NAME: usize = 3;

pub(crate) struct InlayHint {
    pub offset: usize,
    pub label: String,
    pub kind: InlayKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InlayKind {
    /// Stands before a template argument.
    Parameter,
    /// Stands after what it is the outcome of.
    Value,
}

pub(crate) fn inlay_hints(
    workspace: &mut Workspace,
    path: &Path,
    range: Range<usize>,
) -> Vec<InlayHint> {
    let Some(code) = Code::new(workspace, path) else { return Vec::new() };
    let first = code.range(code.around(code.count_before(range.start)).item).start;
    let mut hints = Vec::new();
    for mention in code.analysis.mentions_in(path) {
        let start = mention.location().range().start;
        if !(first.min(range.start)..range.end).contains(&start) {
            continue;
        }
        let token = code.count_before(start);
        match mention.kind() {
            SymbolKind::Class | SymbolKind::Multiclass => {
                hints.extend(argument_names(&code, mention, token));
            }
            SymbolKind::Variable | SymbolKind::Field => hints.extend(value(&code, mention, token)),
            SymbolKind::Defm if mention.is_definition() => {
                let made = Some(mention.records().len()).filter(|&count| count > 0);
                hints.extend(made.and_then(|count| after_item(&code, token, count_of_defs(count))));
            }
            _ => {}
        }
    }
    hints.retain(|hint| (range.start..=range.end).contains(&hint.offset));
    hints.order_by_key(|hint| hint.offset);
    hints
}

/// Names the numbers and empty values among several arguments, and the strings among several.
fn argument_names(code: &Code, callee: Mention, name: usize) -> Vec<InlayHint> {
    let is_declared = matches!(code.kind_before(name), Tok::Class | Tok::Multiclass);
    if is_declared || code.kind(name + 1) != Tok::Less {
        return Vec::new();
    }
    let (parameters, elements) = (code.analysis.parameters(callee), code.elements(name + 1));
    let is_text =
        |element: &&Range<usize>| matches!(code.kind(element.start), Tok::String | Tok::Code);
    let has_several_texts = elements.iter().filter(is_text).count() > 1;
    let is_mute = |element: &Range<usize>| match (code.kind(element.start), element.len()) {
        (Tok::Int | Tok::Binary | Tok::True | Tok::False | Tok::Question, 1) => true,
        (Tok::OpenBracket, 2) => true,
        (Tok::String | Tok::Code, _) => {
            has_several_texts || matches!(code.text(element.start), "\"\"" | "[{}]")
        }
        _ => false,
    };
    let hint = |(element, parameter): (&Range<usize>, &Mention)| {
        let offset = code.range(element.start).start;
        // Authors write such a hint themselves, as `/*name=*/`.
        let has_comment = code.source()[..offset].trim_end().ends_with("*/");
        let name = parameter.name();
        let adds_nothing =
            name.len() < SHORTEST_NAME || code.text(element.start).trim_matches('"') == name;
        let label =
            (is_mute(element) && !adds_nothing && !has_comment).then(|| format!("{name} ="))?;
        Some(InlayHint { offset, label, kind: InlayKind::Parameter })
    };
    let positional = elements.iter().take_while(|element| code.key(element).is_none());
    positional.zip(&parameters).filter(|_| elements.len() > 1).filter_map(hint).collect()
}

/// A number or short string that an operator or a paste computes, if it is always the same.
fn value(code: &Code, mention: Mention, name: usize) -> Option<InlayHint> {
    let computes = |token| matches!(code.kind(token), Tok::Bang | Tok::Paste | Tok::Dot);
    if code.kind(name + 1) != Tok::Equals || !(name..code.end_of_item(name)).any(computes) {
        return None;
    }
    let value = match mention.kind() {
        SymbolKind::Field => own_value(mention)?,
        _ => mention.value()?,
    };
    let text = value.as_written_within(LONGEST_VALUE);
    let is_plain = matches!(value.kind(), ValueKind::Int | ValueKind::Bit | ValueKind::String);
    (is_plain && text.len() <= LONGEST_VALUE)
        .then(|| after_item(code, name, format!("= {text}")))?
}

/// What the one def has that this place sets the field for.
fn own_value(mention: Mention<'_>) -> Option<Value<'_>> {
    let [def] = mention.records()[..] else { return None };
    let field = def.field(mention.name())?;
    (!def.is_class() && field.location().range().start == mention.location().range().start)
        .then(|| field.value())
}

fn after_item(code: &Code, name: usize, label: String) -> Option<InlayHint> {
    let end = Some(code.end_of_item(name)).filter(|&end| code.kind(end) == Tok::Semicolon)?;
    Some(InlayHint { offset: code.range(end).end, label, kind: InlayKind::Value })
}
