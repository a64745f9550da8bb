//! `--field`: which stories are asked for, and printing them.

use super::not_found;
use crate::cli::output;
use crate::cli::report::{Failure, Outcome};
use crate::diagnostic::{Diagnostic, nearest};
use crate::records::{BitRange, Field, Record, Records, Story};
use crate::view;

/// `FIELD`, `DEF.FIELD`, or either with a range of bits.
#[derive(Clone)]
pub(super) struct FieldName {
    def: Option<String>,
    field: String,
    bits: Option<BitRange>,
}

impl std::str::FromStr for FieldName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, bits) = split_bits(text)?;
        let (def, field) = path.rsplit_once('.').map_or((None, path), |(def, it)| (Some(def), it));
        Ok(FieldName { def: def.map(str::to_owned), field: field.to_owned(), bits })
    }
}

/// Takes the range off `Inst{6-0}`.
pub(super) fn split_bits(text: &str) -> Result<(&str, Option<BitRange>), &'static str> {
    let Some((name, bits)) = text.strip_suffix('}').and_then(|it| it.rsplit_once('{')) else {
        return Ok((text, None));
    };
    let (first, last) = bits.split_once('-').or(bits.split_once("...")).unwrap_or((bits, bits));
    let end = |text: &str| text.trim().parse().or(Err("write one range, as in Inst{6-0}"));
    Ok((name, Some(BitRange { first: end(first)?, last: end(last)? })))
}

impl FieldName {
    /// `chosen` is the record that another flag names.
    pub fn story(&self, records: &Records, chosen: Option<Record>) -> Outcome<Story> {
        let record = match (&self.def, chosen) {
            (Some(name), _) => record_named(records, name)?,
            (None, Some(record)) => record,
            (None, None) => {
                let message =
                    format!("`--field {0}` needs `--def NAME`, or write `NAME.{0}`", self.field);
                return Err(Failure::Usage(Diagnostic::error(message)));
            }
        };
        let field = record.field(&self.field).ok_or_else(|| self.missing_in(record))?;
        Ok(self.bits.map_or_else(|| field.story(), |bits| field.story_of_bits(bits))?)
    }

    fn missing_in(&self, record: Record) -> Diagnostic {
        let (mut close, part) =
            (nearest(&self.field, record.fields().map(Field::name), 3), self.field.to_lowercase());
        if close.is_empty() {
            close.extend(
                record
                    .fields()
                    .map(Field::name)
                    .filter(|it| it.to_lowercase().contains(&part))
                    .take(3),
            );
        }
        let hint = match close.is_empty() {
            true => format!("`--def {}` lists its fields", record.name()),
            false => format!("did you mean `{}`?", close.join("`, `")),
        };
        Diagnostic::error(format!("`{}` has no field `{}`", record.name(), self.field))
            .with_hint(hint)
    }
}

/// A def or a class. A multiclass or a `defm` has no fields, so the error names its defs.
pub(super) fn record_named<'r>(records: &'r Records, name: &str) -> Result<Record<'r>, Diagnostic> {
    records.def(name).or_else(|| records.class(name)).ok_or_else(|| {
        let Some(made) = records.defm(name).or_else(|| records.multiclass(name)) else {
            return not_found("record", name, records.defs().map(Record::name));
        };
        let some = Vec::from_iter(made.defs().take(3).map(Record::name));
        let hint = (!some.is_empty())
            .then(|| format!("name one of them, such as `{}`", some.join("`, `")));
        Diagnostic::error(format!("`{name}` only makes defs, and has no fields")).with_hints(hint)
    })
}

pub(super) fn print(stories: &[Story], as_json: bool, in_full: bool) -> Outcome {
    if as_json {
        return stories
            .iter()
            .try_for_each(|story| output::print_json(&view::story::to_json(story)));
    }
    let describe = if in_full { Story::describe_fully } else { Story::describe };
    output::print(Vec::from_iter(stories.iter().map(describe)).join("\n"))
}
