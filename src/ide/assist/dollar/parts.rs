//! The names that an op, attribute or type declares.

use super::written;
use crate::ide::SymbolKind;
use crate::ide::assist::card::{Card, short_line};
use crate::ide::assist::code::Code;
use crate::ods::op::declared::{self, Declared, Role};
use crate::records::Record;
use crate::source::Location;
use crate::syntax::Tok;

const LONGEST_CONSTRAINT: usize = 200;
/// How many defs of a class are asked for the names that it leaves to them.
const MOST_DEFS: usize = 50;

/// The record in whose statement a token stands.
pub(in crate::ide::assist) struct Owner<'a> {
    /// No two have one name.
    pub parts: Vec<Part<'a>>,
    pub has_parameters: bool,
}

pub(in crate::ide::assist) struct Part<'a> {
    pub name: &'a str,
    pub role: Role,
    /// Its `$name`, if that is in the statement itself.
    token: Option<usize>,
    /// A statement that fails leaves no record.
    evaluated: Option<Declared<'a>>,
}

impl<'a> Owner<'a> {
    pub fn of(code: &'a Code, token: usize) -> Self {
        let around = code.around(token);
        let items = around.record.map(|keyword| code.items_of(keyword)).unwrap_or_default();
        let own = [code.target_of(around.item), around.record.map(|keyword| keyword + 1)];
        let mentions = own.into_iter().flatten().filter_map(|name| code.mention(name));
        let mut records =
            mentions.map(|it| it.records()).find(|it| !it.is_empty()).unwrap_or_default();
        if records.is_empty() {
            let head = items.first().map(|head| parents(code, head.start)).unwrap_or_default();
            records = head.into_iter().rev().collect();
        } else if let [class] = records[..]
            && class.is_class()
        {
            records.extend(class.records().defs_of(class.name()).take(MOST_DEFS));
        }
        records.truncate(MOST_DEFS);

        let mut parts = indexmap::IndexMap::new();
        for declared in records.iter().flat_map(|&record| declared::all(record)) {
            let Declared { name, role, .. } = declared;
            parts.entry(name).or_insert(Part {
                name,
                role,
                token: None,
                evaluated: Some(declared),
            });
        }
        for item in items {
            let role = code.target_of(item.start).and_then(|name| Role::of_field(code.text(name)));
            let Some(role) = role else { continue };
            for token in item.filter(|&token| code.kind(token) == Tok::DagName) {
                let name = &code.text(token)[1..];
                let part = Part { name, role, token: None, evaluated: None };
                parts.entry(name).or_insert(part).token.get_or_insert(token);
            }
        }
        let has_parameters = records.iter().any(|&record| declared::has_parameters(record));
        Owner { parts: parts.into_values().collect(), has_parameters }
    }

    pub fn part(&self, name: &str) -> Option<&Part<'a>> {
        self.parts.iter().find(|part| part.name == name)
    }
}

/// The classes that the `def` or `class` with this keyword derives from.
fn parents<'a>(code: &'a Code, keyword: usize) -> Vec<Record<'a>> {
    let colon = (keyword..code.end_of_item(keyword)).find(|&token| code.kind(token) == Tok::Colon);
    let elements = colon.map(|colon| code.elements(colon)).unwrap_or_default();
    let mentions = elements.into_iter().filter_map(|parent| code.mention(parent.start));
    mentions.flat_map(|class| class.records()).collect()
}

impl Part<'_> {
    pub fn location(&self, code: &Code) -> Option<Location> {
        match self.token {
            Some(token) => code.analysis.location(code.path, code.range(token)),
            None => written::find(&code.analysis, &self.evaluated?),
        }
    }

    pub fn constraint(&self) -> Option<String> {
        let written = self.evaluated?.constraint.as_written_within(LONGEST_CONSTRAINT);
        Some(short_line(&written, LONGEST_CONSTRAINT))
    }

    pub fn card(&self) -> Card {
        let (mut card, role) = (Card::default(), self.role.word());
        let constraint = self.constraint().map_or(String::new(), |written| written + ":");
        card.source(&format!("// {role}\n{constraint}${}", self.name));
        self.evaluated.iter().flat_map(Declared::summaries).for_each(|text| card.sentence(text));
        card
    }
}

/// Whether a `$name` declares a part, and is not, say, a builder's parameter.
pub(super) fn is_declared(code: &Code, token: usize) -> bool {
    let around = code.around(token);
    match code.target_of(around.item) {
        Some(field) => Role::of_field(code.text(field)).is_some(),
        None => around.record.is_some(),
    }
}

/// Whether a string is an argument of a trait that ties parts by their names.
pub(in crate::ide::assist) fn is_in_trait(code: &Code, token: usize) -> bool {
    let class = code.around(token).call.and_then(|open| code.mention(open.checked_sub(1)?));
    let class = class.filter(|class| class.kind() == SymbolKind::Class);
    class.is_some_and(|class| class.records().into_iter().any(declared::takes_names))
}
