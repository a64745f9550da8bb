//! What to put into a format, and where, so that it has a place for all that its op stores.

use super::super::round_trip::{has_fault, may_confuse_prop_dict};
use crate::ods::Op;
use crate::ods::format::{Element, Format, Kind, Unnamed};
use crate::order::Order;

/// Each place costs a round of trials.
const MOST_PLACES: usize = 16;

/// New text for a format, with the spaces that it needs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Insertion {
    pub at: usize,
    pub text: String,
}

impl Insertion {
    /// `words` before the element at `index`, or after the last.
    fn new(format: &str, elements: &[Element], index: usize, words: &str) -> Self {
        let Some(next) = elements.get(index) else {
            return Insertion { at: format.trim_end().len(), text: format!(" {words}") };
        };
        let at = next.range.start;
        let is_apart = at == 0 || format[..at].ends_with(char::is_whitespace);
        Insertion { at, text: format!("{}{words} ", if is_apart { "" } else { " " }) }
    }

    pub fn made_in(&self, format: &str) -> String {
        [&format[..self.at], &self.text, &format[self.at..]].concat()
    }
}

/// The ones to try, best first: `prop-dict`, and then optional groups.
pub(super) fn candidates<'r>(op: &Op<'r>, text: &str, format: &Format<'r>) -> Vec<Insertion> {
    let places = places(&format.elements);
    let at = |index, words| Insertion::new(text, &format.elements, index, words);
    let mut all = Vec::from_iter(places.iter().map(|&index| at(index, "prop-dict")));
    // No custom directive can take a keyword that comes first.
    let groups: Option<Vec<_>> = format.unnamed(op).into_iter().map(group).collect();
    let groups = groups.map(|groups| groups.join(" "));
    all.extend(groups.iter().map(|words| at(0, words)));
    all
}

fn group(unnamed: Unnamed) -> Option<String> {
    let (name, is_unit) = match unnamed {
        Unnamed::Sizes(_) => return None,
        Unnamed::Property(it) => (it.name(), it.constraint().is_unit()),
        Unnamed::Attribute(it) => (it.name(), it.constraint().is_unit()),
    };
    Some(if is_unit {
        format!("(`{name}` ${name}^)?")
    } else {
        format!("(`{name}` `(` ${name}^ `)`)?")
    })
}

/// Positions among the elements. Readers expect `prop-dict` just before `attr-dict`, and else
/// not in brackets or a list, nor between a literal and what it introduces.
fn places(elements: &[Element]) -> Vec<usize> {
    let dictionary = elements.iter().position(holds_attr_dict).unwrap_or(0);
    // Whitespace belongs to what follows it.
    let usual = elements[..dictionary].iter().rposition(|it| !it.is_whitespace());
    let usual = usual.map_or(0, |index| index + 1);
    let (mut depth, mut places) = (0, vec![(false, 0)]);
    for (index, element) in (1..).zip(elements).filter(|(_, it)| !it.is_whitespace()) {
        let literal = literal_of(element);
        let closes = matches!(literal, Some(")" | "]" | ">" | "}"));
        depth += i32::from(matches!(literal, Some("(" | "[" | "<" | "{"))) - i32::from(closes);
        let is_in_list = elements.get(index).is_some_and(starts_with_comma);
        let is_odd = depth > 0 || is_in_list || literal.is_some() && !closes;
        places.push((is_odd && index != usual, index));
    }
    places.order_by_key(|&(is_odd, index)| (is_odd, index > usual, index.abs_diff(usual)));
    let tried =
        places.into_iter().enumerate().filter(|&(rank, it)| rank < MOST_PLACES || it.1 == 0);
    tried.map(|(_, (_, index))| index).collect()
}

fn literal_of<'r>(element: &Element<'r>) -> Option<&'r str> {
    match element.kind {
        Kind::Literal(literal) => Some(literal.text()),
        _ => None,
    }
}

fn starts_with_comma(element: &Element) -> bool {
    match &element.kind {
        Kind::Group(group) => group.then.first().is_some_and(starts_with_comma),
        _ => literal_of(element) == Some(","),
    }
}

pub(super) fn holds_attr_dict(element: &Element) -> bool {
    match &element.kind {
        Kind::Custom { arguments, .. } => arguments.iter().any(holds_attr_dict),
        kind => matches!(kind, Kind::AttrDict { .. }),
    }
}

/// Whether `text` can take the place of the format `old` with strict properties.
pub(super) fn fits<'r>(op: &Op<'r>, old: &Format<'r>, text: &str) -> bool {
    let Ok(new) = Format::read(op, text) else { return false };
    let has_places = match new.has_prop_dict() {
        true => why_no_prop_dict(op, old).is_none() && !may_confuse_prop_dict(op, &new),
        false => new.unnamed(op).is_empty(),
    };
    has_places && (!has_fault(op, &new) || has_fault(op, old))
}

/// What keeps `prop-dict` from working in this op, wherever it stands.
pub(super) fn why_no_prop_dict<'r>(op: &Op<'r>, format: &Format<'r>) -> Option<&'static str> {
    let facts = op.features.formats;
    let prints_sizes = match facts.omits_counted_sizes {
        true => format.unnamed(op).iter().any(|it| matches!(it, Unnamed::Sizes(_))),
        false => op.operand_sizes().or(op.result_sizes()).is_some(),
    };
    if op.uses_dictionary() {
        Some("the dialect must first give up `usePropertiesForAttributes = 0`")
    } else if prints_sizes && !facts.keyed_prop_dict {
        Some(
            "`prop-dict` cannot parse the sizes of groups before MLIR 24, so add it after that upgrade",
        )
    } else {
        None
    }
}
