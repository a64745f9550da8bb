//! Rewrite rules as JSON.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::structures::Table;
use super::{location, object};
use crate::ods::pattern::{Binding, Bound, Condition, Node, NodeKind, Pattern, Symbol};
use crate::ods::select::Selection;
use crate::ods::{Constraint, Model};

/// The well-formed patterns whose roots are in the selected dialects. Those of a file that
/// several inputs include come from the first.
pub(super) fn all<'m>(models: &'m [Model], selection: &Selection, table: &mut Table<'m>) -> Value {
    let (mut first_input, mut listed) = (FxHashMap::default(), Vec::new());
    for (input, model) in models.iter().enumerate() {
        for found in model.read_patterns().0 {
            let record = found.record();
            let at = record.defm_chain().into_iter().next().map_or(record.location(), |it| it.1);
            let is_first = models.len() == 1
                || *first_input.entry((at.real_path(), at.line())).or_insert(input) == input;
            let trees = [found.source()].into_iter().chain(found.results());
            let size = trees.chain(found.supplemental()).map(|tree| size(tree, 1)).sum();
            if is_first && selection.admits(found.root().dialect()) && table.take(record, size) {
                listed.push(pattern(&found, table));
            }
        }
    }
    listed.into()
}

/// Roughly the bytes of a tree in memory and in the output, where its lines are indented.
fn size(node: &Node, depth: usize) -> usize {
    let inner = node.children().iter().chain(node.return_types().unwrap_or_default());
    512 + 32 * depth + inner.map(|child| size(child, depth + 1)).sum::<usize>()
}

fn pattern<'m>(pattern: &Pattern<'m>, table: &mut Table<'m>) -> Value {
    object([
        ("def", pattern.record().name().into()),
        ("cpp_class", pattern.cpp_class().into()),
        ("location", location(pattern.record().location())),
        ("root", pattern.root().name().into()),
        ("benefit", pattern.benefit().into()),
        ("bindings", pattern.bindings().iter().map(binding).collect()),
        ("source", node(pattern.source(), table)),
        ("constraints", pattern.conditions().iter().map(|it| condition(it, table)).collect()),
        ("results", nodes(pattern.results(), table)),
        ("supplemental", nodes(pattern.supplemental(), table)),
    ])
}

fn binding(binding: &Binding) -> Value {
    let (kind, detail) = match binding.bound {
        Bound::Operand(arity) => ("operand", Some(("arity", arity.to_string()))),
        Bound::Value => ("value", None),
        Bound::Attribute(class) => ("attribute", Some(("cpp_type", class.to_owned()))),
        Bound::Property(ty) => ("property", Some(("cpp_type", ty.to_owned()))),
        Bound::Op(op) => ("op", Some(("op", op.name().to_owned()))),
        Bound::Native(_) => ("native", None),
    };
    let shared = [("name", binding.name.into()), ("kind", kind.into())];
    object(shared.into_iter().chain(detail.map(|(key, text)| (key, text.into()))))
}

fn symbol(symbol: &Symbol) -> Value {
    json!({"name": symbol.binding.name, "result": symbol.result})
}

fn constraint<'m>(constraint: Constraint<'m>, table: &mut Table<'m>) -> Value {
    object([
        ("name", constraint.as_written().into()),
        ("summary", constraint.summary().into()),
        ("structure", table.key(constraint.record()).into()),
    ])
}

fn condition<'m>(condition: &Condition<'m>, table: &mut Table<'m>) -> Value {
    object([
        ("constraint", constraint(condition.constraint, table)),
        ("subject", condition.subject.as_ref().map(symbol).into()),
        ("arguments", condition.arguments.iter().map(symbol).collect()),
    ])
}

fn nodes<'m>(all: &[Node<'m>], table: &mut Table<'m>) -> Value {
    all.iter().map(|one| node(one, table)).collect()
}

/// Trees are large, so a node has only the keys that apply to it.
fn node<'m>(node: &Node<'m>, table: &mut Table<'m>) -> Value {
    let (kind, own): (_, Vec<(_, Value)>) = match node.kind() {
        NodeKind::Op(op) => ("op", vec![("op", op.name().into())]),
        NodeKind::Native(code) => {
            ("native", vec![("code", code.expression().into()), ("returns", code.returns().into())])
        }
        NodeKind::Either => ("either", Vec::new()),
        NodeKind::Variadic => ("variadic", Vec::new()),
        NodeKind::Capture(None) => ("capture", Vec::new()),
        NodeKind::Capture(Some(it)) => ("capture", vec![("constraint", constraint(it, table))]),
        NodeKind::Use => ("use", Vec::new()),
        NodeKind::Transform(code) => ("transform", vec![("code", code.expression().into())]),
        NodeKind::Constant(it) => ("constant", vec![("constraint", constraint(it, table))]),
        NodeKind::Code(code) => ("code", vec![("code", code.into())]),
    };
    let place = node.location().map(|place| {
        json!({"text": place.text, "symbols": Vec::from_iter(place.symbols.iter().map(symbol))})
    });
    let children = Some(node.children()).filter(|children| !children.is_empty());
    let optional = [
        ("symbol", node.symbol().as_ref().map(symbol)),
        ("children", children.map(|children| nodes(children, table))),
        ("place", place),
        ("return_types", node.return_types().map(|types| nodes(types, table))),
        ("replaces", node.replaces().map(Value::from_iter)),
    ];
    let present = optional.into_iter().filter_map(|(key, value)| Some((key, value?)));
    object([("kind", kind.into())].into_iter().chain(own).chain(present))
}
