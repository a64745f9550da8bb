//! Whether the `<` of `prop-dict` is safe from the text around it.
//!
//! The trials trust what only C++ knows. This does not, because it judges formats that tdr writes.

use super::ops;
use super::sketch::{Dictionary, Group, Node, Value};
use crate::ods::Op;
use crate::ods::format::Format;

/// Whether what precedes `prop-dict` might read its `<`, or it might read that of what follows.
pub(in super::super) fn may_confuse_prop_dict<'r>(op: &Op<'r>, format: &Format<'r>) -> bool {
    let nodes = ops::sketch(op, format).nodes;
    nodes.iter().enumerate().any(|(at, node)| match node {
        Node::Value(it) if it.dictionary == Some(Dictionary::Properties) => {
            may_read_on(&nodes[..at]) || !it.is_always_printed && may_open(&nodes[at + 1..])
        }
        _ => false,
    })
}

/// Whether their text might start with `<`.
fn may_open(nodes: &[Node]) -> bool {
    let verdict = nodes.iter().find_map(|node| match node {
        Node::Literal(word) => Some(word.text == "<"),
        Node::Value(value) => decides(value, value.sample.starts_with(['<', '$'])),
        _ => branches(node).any(may_open).then_some(true),
    });
    verdict.unwrap_or(false)
}

/// Whether their parser might go on at a `<`. That of a dialect's type or attribute can, even
/// across a space.
fn may_read_on(nodes: &[Node]) -> bool {
    let verdict = nodes.iter().rev().find_map(|node| match node {
        Node::Literal(_) => Some(false),
        Node::Value(value) => {
            let may_end_in_type = |it| value.sample.starts_with(it);
            let is_open = ["$", "!", "#", "(...)", "dense"].into_iter().any(may_end_in_type);
            decides(value, is_open)
        }
        _ => branches(node).any(|it| may_open(it) || may_read_on(it)).then_some(true),
    });
    verdict.unwrap_or(false)
}

/// A harmless value that may be absent leaves the answer to its neighbour.
fn decides(value: &Value, is_risky: bool) -> Option<bool> {
    match value.dictionary {
        Some(Dictionary::ByHand) => None,
        _ => (is_risky || value.is_always_printed).then_some(is_risky),
    }
}

fn branches<'n, 'r>(node: &'n Node<'r>) -> impl Iterator<Item = &'n [Node<'r>]> {
    let groups: Vec<&Group> = match node {
        Node::Group(group) => vec![group],
        Node::Clauses(clauses) => clauses.iter().map(|(_, clause)| clause).collect(),
        _ => Vec::new(),
    };
    groups.into_iter().flat_map(|it| [&it.then[..], &it.otherwise[..]])
}
