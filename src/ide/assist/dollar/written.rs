//! Where a part's `$name` is written. Dags keep no places, so this follows the names that the
//! field's value is made of.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::ide::assist::excerpt;
use crate::ide::{Analysis, Mention, SymbolKind};
use crate::ods::op::declared::Declared;
use crate::records::Record;
use crate::source::Location;
use crate::syntax::Tok;

/// The declarations, `let`s and heads of statements that one search reads.
const MOST_PLACES: usize = 400;

/// The `$name`, or if it is computed, the place that sets its field.
pub(super) fn find(analysis: &Analysis, part: &Declared) -> Option<Location> {
    let set_at = part.field.location();
    let (mut pending, mut seen) = (VecDeque::from([set_at.clone()]), FxHashSet::default());
    while let Some(start) = pending.pop_front().filter(|_| seen.len() < MOST_PLACES) {
        let place = analysis.place(&start);
        if !seen.insert(place.clone()) {
            continue;
        }
        for (kind, range) in excerpt::tokens_from(&start, &[]) {
            let word = start.onward(range);
            if kind == Tok::DagName && word.text()[1..] == *part.name {
                return Some(word);
            }
            let name = (kind == Tok::Name).then(|| word.range().start);
            let mention = name.and_then(|name| analysis.mention_at(&place.path, name));
            pending.extend(mention.into_iter().flat_map(|mention| sources(mention, part)));
        }
    }
    Some(set_at)
}

/// The places from which a name may have a dag.
fn sources(mention: Mention, part: &Declared) -> Vec<Location> {
    let records = mention.records();
    match mention.kind() {
        SymbolKind::Variable | SymbolKind::Defset => vec![mention.definition()],
        SymbolKind::Argument | SymbolKind::Iterator => heads(part.record),
        SymbolKind::Field => {
            let owners = records.into_iter().take(1).chain([part.record]);
            owners.filter_map(|owner| Some(owner.field(mention.name())?.location())).collect()
        }
        SymbolKind::Def | SymbolKind::Class if !mention.is_definition() => {
            let others = records.into_iter().filter(|it| !part.record.is_a(it.name()));
            let dags = others.flat_map(Record::fields).filter(|it| it.ty().to_string() == "dag");
            dags.map(|field| field.location()).collect()
        }
        _ => Vec::new(),
    }
}

/// Where a record is given template arguments, the nearest first.
fn heads(record: Record) -> Vec<Location> {
    let mut classes = Vec::from_iter(record.superclasses().map(Record::location));
    classes.reverse();
    let defms = record.defm_chain().into_iter().rev().map(|(_, location)| location);
    [record.location()].into_iter().chain(defms).chain(classes).collect()
}
