//! The text that describes a name in a hover, a completion or a signature.

use super::card::{Card, count_of_defs, cut, rows, short_line};
use super::excerpt;
use crate::ide::{Analysis, Mention, SymbolKind};
use crate::ods::{Op, prose_of, short_place};
use crate::order::Order;
use crate::records::{Field, Record, Value, ValueKind};
use crate::syntax::Tok;

const WIDEST_LINE: usize = 100;
const LONGEST_VALUE: usize = 1_500;

/// All of it, for a hover.
pub(super) fn card(analysis: &Analysis, mention: Mention) -> Card {
    let (mut card, records) = (Card::default(), mention.records());
    match (mention.kind(), &records[..]) {
        (SymbolKind::Def, &[def]) => return def_card(def, &comment(mention)),
        (SymbolKind::Field, [_, ..]) => field_card(&mut card, mention, &records),
        _ => card.source(&declaration(analysis, mention)),
    }
    card.verbatim(&comment(mention));
    let maker = match mention.kind() {
        SymbolKind::Def if !records.is_empty() => "Makes",
        SymbolKind::Defm => "Makes",
        SymbolKind::Multiclass => "Its uses make",
        _ => return card,
    };
    list_defs(&mut card, maker, &records);
    card
}

/// `lead` starts the sentence that counts them.
pub(super) fn list_defs(card: &mut Card, lead: &str, defs: &[Record]) {
    card.message(&format!("{lead} {}.", count_of_defs(defs.len())));
    card.source(&rows(defs, |&def| short_line(&def_head(def), WIDEST_LINE)));
}

pub(super) fn comment(mention: Mention) -> String {
    let is_statement = !matches!(mention.kind(), SymbolKind::Field | SymbolKind::Argument);
    excerpt::comment(&mention.definition(), usize::from(is_statement))
}

/// The name as it is declared, with the value that it has here.
pub(super) fn declaration(analysis: &Analysis, mention: Mention) -> String {
    let name = mention.name();
    let ty = mention.ty().map_or(String::new(), |ty| format!("{ty} "));
    let value = mention.value().map(|value| value.as_written_within(LONGEST_VALUE));
    let value = value.map_or(String::new(), |value| format!(" = {value}"));
    let written = || excerpt::line_from(&mention.definition(), &[], LONGEST_VALUE);
    match mention.kind() {
        SymbolKind::Class => template("class", analysis, mention),
        SymbolKind::Multiclass => template("multiclass", analysis, mention),
        SymbolKind::Def => format!("def {}", cut(&written(), LONGEST_VALUE)),
        SymbolKind::Defm => format!("defm {}", cut(&written(), LONGEST_VALUE)),
        SymbolKind::Deftype => format!("deftype {}", written()),
        SymbolKind::Defset => format!("defset {ty}{name}{value}"),
        SymbolKind::Argument => format!("// template argument\n{}", parameter(mention)),
        SymbolKind::Iterator => format!("// loop variable\n{ty}{name}"),
        SymbolKind::Field if mention.value().is_none_or(is_open) => format!("{ty}{name}"),
        SymbolKind::Field => format!("{ty}{name}{value}"),
        SymbolKind::Variable => {
            let ty = mention.ty().map_or(String::new(), |ty| format!("// {ty}\n"));
            format!("{ty}defvar {name}{value}")
        }
    }
}

fn is_open(value: Value) -> bool {
    value.kind() == ValueKind::Unresolved
}

/// A template argument, with its default as it is written.
pub(super) fn parameter(parameter: Mention) -> String {
    let ty = parameter.ty().map_or(String::new(), |ty| format!("{ty} "));
    let written = excerpt::line_from(&parameter.definition(), &[Tok::Comma], WIDEST_LINE);
    format!("{ty}{}", short_line(&written, WIDEST_LINE))
}

fn template(keyword: &str, analysis: &Analysis, mention: Mention) -> String {
    let parameters = Vec::from_iter(analysis.parameters(mention).into_iter().map(parameter));
    let classes = mention.records().into_iter().filter(|record| record.is_class());
    let head = format!("{keyword} {}", mention.name());
    let parents = String::from_iter(classes.map(parents));
    let line = format!("{head}<{}>{parents}", parameters.join(", "));
    match parameters.len() {
        0 => head + &parents,
        _ if line.len() <= WIDEST_LINE => line,
        _ => format!("{head}<\n  {}>{parents}", parameters.join(",\n  ")),
    }
}

fn parents(record: Record) -> String {
    let names = Vec::from_iter(record.direct_superclasses().map(Record::name));
    if names.is_empty() { String::new() } else { format!(" : {}", names.join(", ")) }
}

fn def_head(def: Record) -> String {
    format!("def {}{}", def.name(), parents(def))
}

pub(super) fn def_card(def: Record, comment: &str) -> Card {
    let (mut card, (summary, description)) = (Card::default(), prose_of(def));
    if let Some(op) = Op::alone(def) {
        card.verbatim(&op.describe());
        card.verbatim(comment);
        card.description(description);
        return card;
    }
    card.source(&def_head(def));
    card.sentence(summary);
    card.verbatim(comment);
    card.description(description);
    let is_told = |text: &str| [summary, description].contains(&text);
    let is_empty = |value: Value| {
        value.is_unset()
            || value.as_str().is_some_and(|text| text.trim().is_empty())
            || value.as_list().is_some_and(|items| items.len() == 0)
    };
    let mut fields = by_nearness(def);
    fields.retain(|&(nearness, field)| match is_empty(field.value()) {
        true => nearness == Nearness::Own,
        false => !field.value().as_str().is_some_and(is_told),
    });
    card.source(&rows(&fields, |it| short_line(&field_line(it.1, WIDEST_LINE), WIDEST_LINE)));
    card
}

/// How much a def has to do with the value of a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    /// The def sets it, or a `let` around it does.
    Own,
    /// Its classes leave the value open, so the def's arguments or other fields decide it.
    Computed,
    /// With the number of superclasses after the one that sets it.
    Inherited(usize),
}

fn by_nearness(def: Record<'_>) -> Vec<(Nearness, Field<'_>)> {
    let classes = Vec::from_iter(def.superclasses());
    let mut fields = Vec::new();
    for (field, _, setter) in def.fields_with_origins() {
        let inherited = def.direct_superclasses().filter_map(|it| it.field(field.name())).last();
        let nearness = match setter {
            None => Nearness::Own,
            Some(_) if inherited.is_some_and(|it| it.value() != field.value()) => {
                Nearness::Computed
            }
            Some(class) => {
                Nearness::Inherited(classes.iter().rev().take_while(|&&it| it != class).count())
            }
        };
        fields.push((nearness, field));
    }
    fields.order_by_key(|it| it.0);
    fields
}

fn field_line(field: Field, longest: usize) -> String {
    format!("{} {} = {};", field.ty(), field.name(), field.value().compact_within(longest))
}

fn field_card(card: &mut Card, mention: Mention, records: &[Record]) {
    let with_field = |&record| Some((record, Record::field(record, mention.name())?));
    let fields = Vec::from_iter(records.iter().filter_map(with_field));
    let Some(&(record, first)) = fields.first() else { return };
    let declared = mention.definition();
    if fields.iter().any(|(_, field)| field.value() != first.value()) {
        card.source(&rows(&fields, |(record, field)| {
            let value = field.value().compact_within(WIDEST_LINE);
            let value = short_line(&value, WIDEST_LINE);
            format!("{}.{} = {value}", record.name(), field.name())
        }));
        card.message(&format!("Of type `{}`, declared at {}.", first.ty(), short_place(&declared)));
        return tell_story(card, first, true);
    }
    card.source(&field_line(first, LONGEST_VALUE));
    let setter = match first.set_by() {
        Some(class) => format!("class `{}`", class.name()),
        None => format!("`{}`", record.name()),
    };
    card.message(&match first.location() {
        set if set == declared => format!("Declared in {setter}, at {}.", short_place(&set)),
        set => format!(
            "Set in {setter}, at {}. Declared at {}.",
            short_place(&set),
            short_place(&declared)
        ),
    });
    tell_story(card, first, fields.len() > 1);
}

/// Adds how the field got its value, unless that is simply written where it is set.
fn tell_story(card: &mut Card, field: Field, is_one_of_many: bool) {
    // A def that has failed is not whole.
    let record = field.record();
    let is_whole = record.is_class() || record.records().def(record.name()) == Some(record);
    let Some(Ok(story)) = is_whole.then(|| field.story()) else { return };
    let is_plain = matches!(&story.pieces[..], [only] if only.sources.is_empty());
    if !is_plain || !story.overridden.is_empty() {
        if is_one_of_many {
            card.message(&format!("In `{}`:", record.name()));
        }
        card.verbatim(&story.summary());
    }
}
