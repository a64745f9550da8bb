//! The text of an op that has all its parts, with the entries of its dictionary spelled out.

use super::op_values::{Place, attribute};
use super::sketch::{Dictionary, Node, is_dense_array};
use super::{ops, trial};
use crate::ods::attr_type::short_cpp_name;
use crate::ods::format::{Form, Format, Spelling, Unnamed, is_keyword};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Attribute, Dialect, Op, TypeConstraint};
use crate::order::Order;

/// Text that only C++ knows starts with `$`.
pub(in super::super) fn sample<'r>(op: &Op<'r>, format: &Format<'r>) -> String {
    let holder =
        if format.has_prop_dict() { Dictionary::Properties } else { Dictionary::Attributes };
    let entries = entries(op, format.unnamed(op), holder).join(", ");
    let mut sketch = ops::sketch(op, format);
    for node in &mut sketch.nodes {
        match node {
            Node::Value(value) if value.dictionary == Some(holder) => {
                value.sample = value.sample.replace("...", &entries);
                value.is_always_printed = !entries.is_empty();
            }
            _ => {}
        }
    }
    let present = Vec::from_iter(sketch.parts.iter().map(|part| !part.is_dictionary));
    trial::print(&sketch, &present)
}

fn entries(op: &Op, mut unnamed: Vec<Unnamed>, holder: Dictionary) -> Vec<String> {
    let is_keyed = holder == Dictionary::Properties && op.features.formats.keyed_prop_dict;
    if !is_keyed {
        unnamed.order_by_key(|it| it.name());
    }
    let entry = |it: Unnamed| {
        let name = it.name();
        let value = match it {
            Unnamed::Sizes(_) if is_keyed => "[...]".to_owned(),
            Unnamed::Sizes(_) => "array<i32: ...>".to_owned(),
            Unnamed::Property(_) if holder == Dictionary::Attributes => return None,
            Unnamed::Property(it) if it.constraint().is_unit() => return Some(name.to_owned()),
            Unnamed::Property(_) => format!("${name}"),
            Unnamed::Attribute(it) if it.constraint().is_unit() => return Some(name.to_owned()),
            Unnamed::Attribute(it) if is_keyed => after_key(it),
            Unnamed::Attribute(it) => in_full(it),
        };
        Some(format!("{name} = {value}"))
    };
    unnamed.into_iter().filter_map(entry).collect()
}

fn short(it: Attribute, form: Form) -> String {
    attribute(it.name(), it.constraint(), form, Place::Outside).sample
}

/// As `prop-dict` with keys prints it.
fn after_key(it: Attribute) -> String {
    let (constraint, sample) = (it.constraint(), short(it, Form::Keyed));
    match constraint.spelling(Form::Keyed) {
        Spelling::Flags(of) if of.has_commas() => format!("[{sample}]"),
        _ if sample.starts_with('1') && constraint.value_type_builder().is_none() => in_full(it),
        _ => sample,
    }
}

/// As any dictionary of attributes prints it.
fn in_full(it: Attribute) -> String {
    let (constraint, sample) = (it.constraint(), short(it, Form::Plain));
    let (base, class) = (constraint.base().record(), constraint.storage_type());
    let case = constraint
        .enumeration()
        .and_then(|of| of.cases().into_iter().rfind(|case| is_keyword(case.text())));
    let owner = Dialect::owning(base).map(Dialect::name).zip(base.code("mnemonic"));
    let ty = || constraint.value_type().and_then(number_type).unwrap_or("!type".to_owned());
    match (owner, case) {
        (Some((dialect, name)), _) if is_keyword(&sample) => format!("#{dialect}<{name} {sample}>"),
        (Some((dialect, name)), _) if sample.starts_with('<') => {
            let is_bare =
                matches!(constraint.spelling(Form::Keyed), Spelling::Case(_) | Spelling::Flags(_));
            let body = case.filter(|_| is_bare).map_or("...", |case| case.text());
            format!("#{dialect}.{name}<{body}>")
        }
        (None, Some(case)) if is_keyword(&sample) => format!("{} : {}", case.value(), ty()),
        _ if is_dense_array(class) => match short_cpp_name(class).strip_prefix("DenseI") {
            Some(rest) => format!("array<i{}: 1>", rest.trim_end_matches("ArrayAttr")),
            None => "array<...>".to_owned(),
        },
        _ if sample.starts_with('1') => format!("{sample} : {}", ty()),
        _ => sample,
    }
}

fn number_type(constraint: TypeConstraint) -> Option<String> {
    let record = constraint.record();
    if record.name() == "Index" {
        return Some("index".to_owned());
    }
    let class = ["I", "SI", "UI", "F"].into_iter().find(|class| record.is_a(class))?;
    Some(format!("{}{}", class.to_lowercase(), record.read::<i64>("bitwidth")?))
}
