//! The text that describes a name in a hover, a completion or a signature.

use super::card::{Card, count_of_defs, cut, rows, short_line};
use super::excerpt;
use crate::ide::{Analysis, Mention, SymbolKind};
use crate::ods::{Op, prose_of, short_place};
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
    card.message(&format!("{maker} {}.", count_of_defs(records.len())));
    card.source(&rows(&records, |&def| short_line(&def_head(def), WIDEST_LINE)));
    card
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

fn def_card(def: Record, comment: &str) -> Card {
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
    let says_something = |field: &Field| {
        let value = field.value();
        !value.is_unset()
            && value.as_str().is_none_or(|text| !text.trim().is_empty() && !is_told(text))
            && value.as_list().is_none_or(|items| items.len() > 0)
    };
    let fields = Vec::from_iter(def.fields().filter(says_something));
    card.source(&rows(&fields, |&field| short_line(&field_line(field, WIDEST_LINE), WIDEST_LINE)));
    card
}

fn field_line(field: Field, longest: usize) -> String {
    format!("{} {} = {};", field.ty(), field.name(), field.value().as_written_within(longest))
}

fn field_card(card: &mut Card, mention: Mention, records: &[Record]) {
    let with_field = |&record| Some((record, Record::field(record, mention.name())?));
    let fields = Vec::from_iter(records.iter().filter_map(with_field));
    let Some(&(record, first)) = fields.first() else { return };
    let declared = mention.definition();
    if fields.iter().any(|(_, field)| field.value() != first.value()) {
        card.source(&rows(&fields, |(record, field)| {
            let value = field.value().as_written_within(WIDEST_LINE);
            let value = short_line(&value, WIDEST_LINE);
            format!("{}.{} = {value}", record.name(), field.name())
        }));
        card.message(&format!("Of type `{}`, declared at {}.", first.ty(), short_place(&declared)));
        return;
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
}
