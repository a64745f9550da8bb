//! The smallest pieces of text that a comparison of formats tells apart.

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use crate::diff::Verdict;
use crate::diff::cpp::unqualified;
use crate::diff::part::Part;
use crate::document::{AttrOrTypeDef, Enum};

#[derive(Clone)]
pub(super) enum Leaf<'a> {
    Word(&'a str),
    /// The `#dialect.mnemonic` that starts an attribute or a type.
    Name(&'a AttrOrTypeDef),
    /// What `attr-dict` or `prop-dict` holds, which is compared entry by entry.
    Dictionary(&'static str),
    /// The name of a custom directive, and its arguments.
    Custom(&'a str, &'a [Element<'a>]),
    Value(&'a Part<'a>, Shape<'a>),
}

/// How the value of a part is written.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    /// An operand, a region or a successor.
    Reference,
    /// A type in full.
    Type,
    /// An attribute in full, or a value that C++ reads.
    Any,
    /// A number without the type that this C++ builds.
    Number(&'a str),
    Symbol,
    /// A list in square brackets.
    List,
    /// What follows the name of an attribute or a type.
    Body(&'a AttrOrTypeDef),
    Enum(&'a Enum, Spelling),
}

/// How a value of an enum is written. The first three differ only for several flags.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Quoted,
    Keywords,
    /// It is printed as keywords, and read in quotes too.
    Either,
    Number,
}

impl Spelling {
    /// As the enum's own parser has it.
    pub fn of(enumeration: &Enum) -> Self {
        match enumeration.flag_syntax.as_ref() {
            Some(Some(syntax)) if !syntax.is_quoted => Spelling::Keywords,
            Some(_) => Spelling::Quoted,
            None => Spelling::Either,
        }
    }
}

impl Leaf<'_> {
    /// Whether a parser's leaf reads this one, where both are of one format.
    pub fn verdict_within_side(&self, parsed: &Self) -> Verdict {
        Verdict::unless(match (self, parsed) {
            (Leaf::Value(a, _), Leaf::Value(b, _)) => a.position == b.position,
            (Leaf::Value(..), _) | (_, Leaf::Value(..)) => false,
            _ => self.example() == parsed.example(),
        })
    }

    pub fn example(&self) -> String {
        let shape = match self {
            Leaf::Word(text) | Leaf::Dictionary(text) | Leaf::Custom(text, _) => {
                return (*text).to_owned();
            }
            Leaf::Name(_) => return "#name".into(),
            Leaf::Value(_, shape) => *shape,
        };
        match shape {
            Shape::Reference => "%value".into(),
            Shape::Type => "type".into(),
            Shape::Any => "value".into(),
            Shape::Number(_) => "1".into(),
            Shape::Symbol => "@name".into(),
            Shape::List => "[...]".into(),
            Shape::Body(_) => "<...>".into(),
            Shape::Enum(_, Spelling::Number) => "1 : type".into(),
            Shape::Enum(it, spelling) => match (separator(it), spelling) {
                (None, _) => "case".into(),
                (Some(separator), Spelling::Quoted) => format!("\"a{separator}b\""),
                (Some(separator), _) => format!("a{separator}b"),
            },
        }
    }
}

fn separator(enumeration: &Enum) -> Option<&str> {
    Some(enumeration.flag_syntax.as_ref()?.as_ref()?.separator.trim())
}

/// Whether a value of the old enum is read as the same one of the new enum.
pub(super) fn enum_verdict([old, new]: [&Enum; 2], [printed, parsed]: [Spelling; 2]) -> Verdict {
    let values = FxHashMap::from_iter(new.cases.iter().map(|it| (&it.text, it.value)));
    let is_kept = if printed == Spelling::Number || parsed == Spelling::Number {
        // A case that only has another spelling keeps its number.
        let numbers = FxHashSet::from_iter(values.values());
        let mut cases = old.cases.iter();
        printed == parsed
            && cases.all(|it| {
                values.get(&it.text).map_or(numbers.contains(&it.value), |&now| now == it.value)
            })
    } else {
        let can_combine =
            old.is_bit_enum && old.cases.iter().filter(|it| it.value != 0).count() > 1;
        let is_separated_alike = separator(old).zip(separator(new)).is_none_or(|(a, b)| a == b);
        let is_quoted_alike = parsed == Spelling::Either
            || old.flag_syntax.is_none()
            || (printed == Spelling::Quoted) == (parsed == Spelling::Quoted);
        old.cases.iter().all(|it| values.contains_key(&it.text))
            && (!can_combine || new.is_bit_enum && is_separated_alike && is_quoted_alike)
    };
    Verdict::unless(is_kept)
}

/// The same for a number that was printed without its type.
pub(super) fn number_verdict(old_type: &str, new_type: Option<&str>) -> Verdict {
    let old_type = unqualified(old_type);
    let width = |ty: &str| {
        ty.strip_prefix("$_builder.getIntegerType(")?.strip_suffix(')')?.parse::<u32>().ok()
    };
    match new_type.map(unqualified) {
        Some(new) if new == old_type => Verdict::Harmless,
        Some(new) => match width(&old_type).zip(width(&new)) {
            Some((was, is)) if was > 1 => Verdict::unless(was <= is),
            _ => Verdict::Unknown,
        },
        // A number by itself has 64 bits.
        None if width(&old_type) == Some(64) || old_type.ends_with("getF64Type()") => {
            Verdict::Harmless
        }
        None => Verdict::Breaks,
    }
}
