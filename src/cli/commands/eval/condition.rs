//! `--where FIELD=VALUE`.

use super::field::split_bits;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::records::{BitRange, Field, Record, TypeKind, Value, ValueKind};

#[derive(Clone)]
pub(super) struct Condition {
    field: String,
    bits: Option<BitRange>,
    is_negated: bool,
    value: String,
}

impl std::str::FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (left, value) = text.split_once('=').ok_or("write it as FIELD=VALUE")?;
        let (name, is_negated) = (left.trim_end_matches('!'), left.ends_with('!'));
        let (field, bits) = split_bits(name.trim())?;
        let value = value.strip_prefix('=').unwrap_or(value);
        // In `Asm = nop`, the space is no part of the string.
        let value = if name.ends_with(' ') { value.trim_start() } else { value };
        if bits.is_some() && number(value.trim()).is_none() {
            return Err("a range of bits is compared with a number");
        }
        Ok(Condition { field: field.into(), bits, is_negated, value: value.into() })
    }
}

impl Condition {
    /// A def that lacks the field, or those bits of it, never matches.
    pub fn holds(&self, def: Record) -> bool {
        def.field(&self.field).and_then(|it| self.is_equal(it.value())) == Some(!self.is_negated)
    }

    fn is_equal(&self, value: Value) -> Option<bool> {
        let Some(BitRange { first, last }) = self.bits else {
            return Some(matches(value, &self.value));
        };
        let range = first.min(last) as usize..=first.max(last) as usize;
        let mut bits = value.as_bits()?.get(range)?.to_vec();
        if first < last {
            bits.reverse();
        }
        Some(spell(&bits, number(self.value.trim())?))
    }

    /// Refuses a field that none of these defs has, and a value that none of them could have.
    pub fn check(&self, defs: &[Record]) -> Result<(), Diagnostic> {
        let mut fields = defs.iter().filter_map(|def| def.field(&self.field)).peekable();
        let Some(&first) = fields.peek() else {
            let known = defs.iter().flat_map(|def| def.fields()).map(Field::name);
            let known = rustc_hash::FxHashSet::from_iter(known);
            let error = Diagnostic::error(format!("no def has a field `{}`", self.field));
            let error = error.with_hints(did_you_mean(&self.field, known));
            return if defs.is_empty() { Ok(()) } else { Err(error) };
        };
        if let Some(bits) = self.bits
            && !fields.clone().any(|it| self.is_equal(it.value()).is_some())
        {
            let message = format!("no def has the bits `{}{bits}`", self.field);
            return Err(Diagnostic::error(message));
        }
        if fields.any(|it| matches(it.value(), &self.value) || misfit(it, &self.value).is_none()) {
            return Ok(());
        }
        let wrong = misfit(first, &self.value).unwrap_or_default();
        let names = first.record().records().defs().map(Record::name);
        let message =
            format!("field `{}` has type `{}`, and cannot hold `{wrong}`", self.field, first.ty());
        let hint =
            matches!(element_kind(first), TypeKind::Record(_)).then(|| did_you_mean(wrong, names));
        Err(Diagnostic::error(message).with_hints(hint.flatten()))
    }
}

fn element_kind(field: Field<'_>) -> TypeKind<'_> {
    match field.ty().kind() {
        TypeKind::List(element) => element.kind(),
        own => own,
    }
}

/// A word in `text` that should be a number or the name of a def, but is not.
fn misfit<'t>(field: Field, text: &'t str) -> Option<&'t str> {
    let words = items(inside(text.trim(), '[', ']').unwrap_or(text)).into_iter();
    let mut words = words.filter(|word| word.chars().all(|it| it.is_alphanumeric() || it == '_'));
    words.find(|&word| match element_kind(field) {
        TypeKind::Bit | TypeKind::Bits(_) | TypeKind::Int => number(word).is_none(),
        TypeKind::Record(_) => field.record().records().def(word).is_none(),
        _ => false,
    })
}

fn matches(value: Value, text: &str) -> bool {
    let trimmed = text.trim();
    let is_written = || {
        let text = squeezed(text);
        [value.compact(), value.as_written()].iter().any(|form| squeezed(form) == text)
    };
    match value.kind() {
        ValueKind::Unset => trimmed == "?",
        ValueKind::String | ValueKind::Code => {
            let own = value.as_str().unwrap_or_default();
            let quoted = inside(trimmed, '"', '"').unwrap_or(text);
            let code = inside(trimmed, '[', ']').and_then(|it| inside(it, '{', '}'));
            own == text || own == quoted || own == unescaped(quoted) || Some(own) == code
        }
        ValueKind::Bit | ValueKind::Bits | ValueKind::Int => {
            match (number(trimmed), value.as_bits()) {
                (Some(number), Some(bits)) => spell(&bits, number),
                (Some(number), None) => value.as_int().is_some_and(|own| {
                    number == own.into() || number == own.cast_unsigned().into()
                }),
                (None, _) => is_written(),
            }
        }
        ValueKind::Def => value
            .as_def()
            .is_some_and(|def| def.name() == trimmed || def.is_anonymous() && is_written()),
        ValueKind::List => {
            let own = Vec::from_iter(value.as_list().into_iter().flatten());
            let has = |text| own.iter().any(|&item| matches(item, text));
            match inside(trimmed, '[', ']').map(items) {
                Some(all) => {
                    all.len() == own.len()
                        && own.iter().zip(all).all(|(&item, it)| matches(item, it))
                }
                None if trimmed.is_empty() => own.is_empty(),
                None => has(text) || items(text).into_iter().all(has),
            }
        }
        _ => is_written(),
    }
}

/// The lowest bit is first. A negative number stands for its two's complement, as in a `let`.
fn spell(bits: &[Option<bool>], number: i128) -> bool {
    let fits = matches!(number.checked_shr(bits.len() as u32), None | Some(0 | -1));
    let digit = |index: usize| Some(number >> index.min(127) & 1 == 1);
    fits && bits.iter().enumerate().all(|(index, &bit)| bit == digit(index))
}

fn number(text: &str) -> Option<i128> {
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => i128::from_str_radix(digits, 16).ok(),
        Some(("0b" | "0B", digits)) => i128::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok().or(text.parse::<bool>().ok().map(i128::from)),
    }
}

fn inside(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn unescaped(text: &str) -> String {
    let mut characters = text.chars();
    let next = || match characters.next()? {
        '\\' => characters.next().map(|it| match it {
            't' => '\t',
            'n' => '\n',
            other => other,
        }),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

/// Splits at the commas that stand outside any brackets and quotes.
fn items(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let parts = text.split(|character| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' | '<' if !is_quoted => depth += 1,
            ')' | ']' | '}' | '>' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    });
    parts.map(str::trim).filter(|item| !item.is_empty()).collect()
}
