//! Rewrite rules as JSON.

use rustc_hash::FxHashMap;

use super::op::{arity, constraint};
use super::owned;
use super::structures::Table;
use crate::document as json;
use crate::ods::Model;
use crate::ods::model::select::Selection;
use crate::ods::pattern::{Binding, Bound, Condition, Node, NodeKind, Pattern, Symbol};

/// The well-formed patterns whose roots are in the selected dialects. Those of a file that
/// several inputs include come from the first.
pub(super) fn all<'m>(
    models: &'m [Model],
    selection: &Selection,
    table: &mut Table<'m>,
) -> Vec<json::Pattern> {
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
    listed
}

/// Roughly the bytes of a tree in memory and in the output, where its lines are indented.
fn size(node: &Node, depth: usize) -> usize {
    let inner = node.children().iter().chain(node.return_types().unwrap_or_default());
    512 + 32 * depth + inner.map(|child| size(child, depth + 1)).sum::<usize>()
}

fn pattern<'m>(pattern: &Pattern<'m>, table: &mut Table<'m>) -> json::Pattern {
    json::Pattern {
        def: pattern.record().name().into(),
        cpp_class: pattern.cpp_class().into(),
        location: pattern.record().location().into(),
        root: pattern.root().name().into(),
        benefit: pattern.benefit(),
        bindings: pattern.bindings().iter().map(binding).collect(),
        source: node(pattern.source(), table),
        constraints: pattern.conditions().iter().map(|it| condition(it, table)).collect(),
        results: nodes(pattern.results(), table),
        supplemental: nodes(pattern.supplemental(), table),
    }
}

fn binding(binding: &Binding) -> json::PatternBinding {
    use json::BindingKind as Kind;
    let (kind, arity, cpp_type, op) = match binding.bound {
        Bound::Operand(of) => (Kind::Operand, Some(arity(of)), None, None),
        Bound::Value => (Kind::Value, None, None, None),
        Bound::Attribute(class) => (Kind::Attribute, None, Some(class.into()), None),
        Bound::Property(ty) => (Kind::Property, None, Some(ty.into()), None),
        Bound::Op(op) => (Kind::Op, None, None, Some(op.name().into())),
        Bound::Native(_) => (Kind::Native, None, None, None),
    };
    json::PatternBinding { name: binding.name.into(), kind, arity, cpp_type, op }
}

fn symbol(symbol: &Symbol) -> json::PatternSymbol {
    json::PatternSymbol { name: symbol.binding.name.into(), result: symbol.result }
}

fn condition<'m>(condition: &Condition<'m>, table: &mut Table<'m>) -> json::PatternCondition {
    json::PatternCondition {
        constraint: constraint(condition.constraint, table),
        subject: condition.subject.as_ref().map(symbol),
        arguments: condition.arguments.iter().map(symbol).collect(),
    }
}

fn nodes<'m>(all: &[Node<'m>], table: &mut Table<'m>) -> Vec<json::PatternNode> {
    all.iter().map(|one| node(one, table)).collect()
}

fn node<'m>(node: &Node<'m>, table: &mut Table<'m>) -> json::PatternNode {
    use json::NodeKind as Kind;
    let (kind, code, constrained) = match node.kind() {
        NodeKind::Op(_) => (Kind::Op, None, None),
        NodeKind::Native(code) => (Kind::Native, Some(code.expression()), None),
        NodeKind::Either => (Kind::Either, None, None),
        NodeKind::Variadic => (Kind::Variadic, None, None),
        NodeKind::Capture(by) => (Kind::Capture, None, by),
        NodeKind::Use => (Kind::Use, None, None),
        NodeKind::Transform(code) => (Kind::Transform, Some(code.expression()), None),
        NodeKind::Constant(by) => (Kind::Constant, None, Some(by)),
        NodeKind::Code(code) => (Kind::Code, Some(code), None),
    };
    let children = Some(node.children()).filter(|children| !children.is_empty());
    json::PatternNode {
        kind,
        op: if let NodeKind::Op(op) = node.kind() { Some(op.name().into()) } else { None },
        code: owned(code),
        returns: if let NodeKind::Native(code) = node.kind() { Some(code.returns()) } else { None },
        constraint: constrained.map(|by| constraint(by, table)),
        symbol: node.symbol().as_ref().map(symbol),
        children: children.map(|children| nodes(children, table)),
        place: node.location().map(|place| json::PatternPlace {
            text: owned(place.text),
            symbols: place.symbols.iter().map(symbol).collect(),
        }),
        return_types: node.return_types().map(|types| nodes(types, table)),
        replaces: node.replaces().map(Vec::from_iter),
    }
}
