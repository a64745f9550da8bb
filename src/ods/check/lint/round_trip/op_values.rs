//! How an op's types and attributes are printed, and how their parsers find them.

use super::sketch::{Reader, Value, builtin_sample, is_dense_array};
use crate::ods::format::{Form, Spelling, Typed, is_keyword};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Arity, AttrConstraint, Enum, Op};

/// Where an element stands, which decides whether an optional attribute must be there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Outside,
    Guard,
    InGroup,
}

pub(super) fn has_single(op: &Op, typed: Typed) -> bool {
    typed.members(op).any(|each| !each.arity(op).is_variable())
}

pub(super) fn types<'r>(op: &Op<'r>, typed: Typed, qualified: bool) -> Value<'r> {
    let arity = typed.arity(op);
    let single = typed.part(op).filter(|_| !arity.is_variable() && !qualified);
    let may_be_short = single.is_some_and(|it| it.constraint().cpp_type() != "::mlir::Type");
    let (sample, reader) = match arity {
        Arity::VariadicOfVariadic => ("(!type)", Reader::Prefixes(&["("])),
        Arity::Optional => ("!type", Reader::AnyType),
        _ if may_be_short => ("$type", Reader::Required),
        _ => ("!type", Reader::Required),
    };
    Value {
        reader,
        is_list: arity.is_variadic(),
        is_always_printed: has_single(op, typed),
        ..Value::new(format!("`type({})`", typed.spelling(op)), sample)
    }
}

pub(super) fn attribute<'r>(
    name: &str,
    constraint: AttrConstraint<'r>,
    form: Form,
    place: Place,
) -> Value<'r> {
    let class = constraint.storage_type();
    let builtin = builtin_sample(class, name);
    let spelling = constraint.spelling(form);
    let case = |of: Enum| of.keywords().last().map_or("\"...\"", |case| case).to_owned();
    let (sample, reader) = match spelling {
        Spelling::Case(of) => (case(of), Reader::Cases(of.keywords())),
        Spelling::Flags(of) => (case(of), Reader::Keywords(of.keywords())),
        Spelling::Symbol => (format!("@{name}"), Reader::Prefixes(&["@"])),
        Spelling::Full if is_dense_array(class) => ("#attr".to_owned(), Reader::ByHand),
        Spelling::Full => {
            (builtin.unwrap_or("#attr".to_owned()), Reader::of_optional_attribute(class))
        }
        Spelling::Stripped => match short_form(constraint) {
            Some(sample) => (sample, Reader::FullForm),
            None => (builtin.unwrap_or(format!("${name}")), Reader::of_optional_attribute(class)),
        },
    };
    let looks_first = place == Place::Guard || place == Place::Outside && constraint.is_optional();
    Value {
        reader: if looks_first { reader } else { Reader::Required },
        is_always_printed: !constraint.is_optional(),
        is_list: matches!(spelling, Spelling::Flags(of) if of.has_commas()),
        ..Value::new(format!("`{name}`"), sample)
    }
}

/// A sample of an attribute that is certain to be printed without its `#dialect.mnemonic`.
fn short_form(constraint: AttrConstraint) -> Option<String> {
    if is_dense_array(constraint.storage_type()) {
        return Some("[1]".to_owned());
    }
    let def = Some(constraint.base().record()).filter(|it| it.is_a("AttrDef"))?;
    let format = def.code("assemblyFormat").filter(|_| !def.flag("genMnemonicAlias"))?.trim_start();
    match constraint.enumeration() {
        _ if format.starts_with("`<`") => Some("<...>".to_owned()),
        Some(of) if format.starts_with('$') => {
            of.cases().iter().map(|case| case.text()).rfind(|it| is_keyword(it)).map(str::to_owned)
        }
        _ => None,
    }
}
