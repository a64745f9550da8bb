//! Whether text that leaves a value out still means the same one.

use super::builders::by_value;
use super::cpp::{brief, split, unqualified, within_mlir};
use super::details::{Both, Details};
use super::part::Part;
use super::{Impact, Verdict};
use crate::document::{Enum, EnumCase};
use crate::ods::text::cpp_reader::type_key;

/// What can be told of a default without a compiler.
#[derive(PartialEq)]
enum Value<'a> {
    Integer(i128),
    Float(f64),
    Text(&'a str),
    List(Vec<Value<'a>>),
    /// A null attribute or type, or an empty list.
    Empty,
}

/// `enums` has the enum that each side's part is or holds.
pub(super) fn compare(both: Both<Part>, enums: [Option<&Enum>; 2], details: &mut Details) {
    let texts = both.map(|it| it.default);
    if texts[0] == texts[1] || type_key(texts[0]) == type_key(texts[1]) {
        return;
    }
    let cases = [0, 1].map(|side| case(texts[side], enums[side]));
    let values = [0, 1].map(|side| match cases[side] {
        Some(case) => Some(Value::Integer(case.value.into())),
        None => value(&within_mlir(texts[side]), both[side]),
    });
    let verdict = match (cases, values) {
        _ if texts[0].is_empty() || both.iter().all(|it| it.is_unit()) => Verdict::Harmless,
        ([Some(was), Some(is)], _) if was.symbol == is.symbol => return,
        ([Some(was), Some(is)], _) => Verdict::unless(was.text == is.text),
        (_, [Some(was), Some(is)]) if was == is => Verdict::Harmless,
        (_, [Some(was), Some(is)]) if was != Value::Empty && is != Value::Empty => Verdict::Breaks,
        _ => Verdict::Unknown,
    };
    let [was, is] = texts.map(brief);
    details.changed_exactly(
        "default",
        &both[0].label(),
        [&was, &is],
        Impact::ANY_IR.at_most(verdict),
    );
}

fn case<'a>(cpp: &str, of: Option<&'a Enum>) -> Option<&'a EnumCase> {
    let (cases, symbol) = (&of?.cases, unqualified(cpp));
    cases.iter().find(|it| it.symbol == symbol)
}

fn value<'a>(tokens: &[&'a str], part: &Part) -> Option<Value<'a>> {
    match tokens {
        ["{", "}"] | ["nullptr"] | ["std", "::", "nullopt"] => Some(Value::Empty),
        ["{", items @ .., "}"] => {
            split(items, ",").into_iter().map(literal).collect::<Option<_>>().map(Value::List)
        }
        [class @ .., "(", ")"] | [class @ .., "{", "}"] => {
            let class = unqualified(&class.concat());
            let is_own = class == by_value(part.cpp_type) || class.starts_with("SmallVector<");
            is_own.then_some(Value::Empty)
        }
        _ => literal(tokens),
    }
}

fn literal<'a>(tokens: &[&'a str]) -> Option<Value<'a>> {
    let (sign, number) = match tokens {
        [text] if text.starts_with('"') => return Some(Value::Text(text)),
        [truth @ ("true" | "false")] => return Some(Value::Integer((*truth == "true").into())),
        ["-", rest @ ..] => (-1, rest.concat()),
        _ => (1, tokens.concat()),
    };
    let number = number.to_lowercase().replace('\'', "");
    let digits = number.trim_end_matches(['u', 'l']);
    let integer = match digits.as_bytes() {
        [b'0', b'x', ..] => i128::from_str_radix(&digits[2..], 16),
        [b'0', b'b', ..] => i128::from_str_radix(&digits[2..], 2),
        [b'0', ..] => i128::from_str_radix(digits, 8),
        [b'1'..=b'9' | b'.', ..] => digits.parse(),
        _ => return None,
    };
    if let Ok(integer) = integer {
        return Some(Value::Integer(integer.saturating_mul(sign)));
    }
    let float = sign as f64 * digits.trim_end_matches('f').parse::<f64>().ok()?;
    let whole = float as i128;
    Some(if whole as f64 == float { Value::Integer(whole) } else { Value::Float(float) })
}
