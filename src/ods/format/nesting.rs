//! Which elements may stand inside which.

use std::ops::Range;

use super::{Clause, Element, Form, FormatError, Group, Kind, Typed};
use crate::diagnostic::Fix;
use crate::ods::Op;

type Checked = Result<(), FormatError>;

/// Checks an element that is part of the text, or else an argument of `custom` or `ref`.
pub(super) fn check_place(element: &Element<'_>, in_text: bool, in_ref: bool) -> Checked {
    let fits = match element.kind {
        Kind::Code(_) if in_text || in_ref => {
            return Err(element.error("a string can only be an argument of `custom`"));
        }
        _ if in_text => true,
        Kind::Attribute { form: Form::Enum, .. } => false,
        Kind::Type { of, .. } => of != of.whole(),
        Kind::PropDict => !in_ref,
        Kind::Operand(_)
        | Kind::Attribute { .. }
        | Kind::Property(_)
        | Kind::Region(_)
        | Kind::Successor(_)
        | Kind::AttrDict { .. }
        | Kind::Ref(_)
        | Kind::Code(_) => true,
        _ => false,
    };
    let (directive, takes) = match in_ref {
        true => ("ref", "a variable, the type of a variable, or `attr-dict`"),
        false => ("custom", "variables, their types, `attr-dict`, `prop-dict`, `ref` and strings"),
    };
    require(fits, element, || format!("this cannot be an argument of `{directive}`"))
        .map_err(|error| error.with_hint(format!("`{directive}` takes {takes}")))
}

/// Checks that no optional attribute stands in the text outside every group and `oilist`.
pub(super) fn check_unguarded(op: &Op<'_>, elements: &[Element<'_>]) -> Checked {
    elements.iter().try_for_each(|element| {
        let Kind::Attribute { index, .. } = element.kind else { return Ok(()) };
        let (name, constraint) =
            (op.attributes()[index].name(), op.attributes()[index].constraint());
        require(!constraint.is_optional(), element, || {
            format!("`${name}` can be absent, so it must stand in an optional group")
        })
        .map_err(|error| {
            let written = op.assembly_format().and_then(|it| it.get(element.range.clone()));
            let fix = Fix::safe(format!("Put `${name}` in an optional group"), []);
            // A group leaves out a default, which was printed before.
            let fix = Fix { is_safe: constraint.default_value().is_none(), ..fix };
            (error.with_hint(format!("write `(${name}^)?`, best with a keyword first")))
                .with_rewrite(fix, format!("({}^)?", written.unwrap_or_default()))
        })
    })
}

pub(super) fn check_group(op: &Op<'_>, group: &Group<'_>, range: Range<usize>) -> Checked {
    for element in group.then.iter().chain(&group.otherwise) {
        check_group_member(op, element)?;
    }
    check_anchor(op, group.anchor(), group.inverted)?;
    let message = "an optional group must start with a literal, a variable or `custom`";
    match group.then.iter().find(|element| !element.is_whitespace()) {
        Some(
            first @ Element {
                kind: Kind::Type { .. } | Kind::FunctionalType { .. } | Kind::Group(_),
                ..
            },
        ) => Err(first.error(message)),
        Some(_) => Ok(()),
        None => Err(FormatError::new(range, message)),
    }
}

fn check_group_member(op: &Op<'_>, element: &Element<'_>) -> Checked {
    let may_be_absent = |typed| check_may_be_absent(op, element, typed, "an optional group");
    match element.kind {
        Kind::Operand(index) => may_be_absent(Typed::Operand(index)),
        Kind::Type { of, .. } => may_be_absent(of),
        Kind::FunctionalType { inputs, results } => {
            may_be_absent(inputs).and(may_be_absent(results))
        }
        Kind::Literal(_)
        | Kind::Whitespace(_)
        | Kind::Attribute { .. }
        | Kind::Property(_)
        | Kind::Region(_)
        | Kind::Custom { .. }
        | Kind::Group(_) => Ok(()),
        _ => Err(element.error("this cannot stand in an optional group").with_hint(
            "a group holds literals, operands, attributes, properties, regions, types, \
             `custom` and other groups",
        )),
    }
}

fn check_anchor(op: &Op<'_>, anchor: &Element<'_>, in_else: bool) -> Checked {
    match anchor.kind {
        Kind::Attribute { index, .. } => {
            let attribute = op.attributes()[index];
            require(attribute.constraint().may_be_left_out(), anchor, || {
                format!("`${}` is always present, so it cannot be an anchor", attribute.name())
            })
            .map_err(|error| error.with_hint(WRAP_ATTRIBUTE))
        }
        Kind::Property(index) => {
            let property = op.properties()[index];
            let suits_else = in_else && property.constraint().default_value().is_some();
            require(suits_else || property.constraint().may_be_left_out(), anchor, || {
                let name = property.name();
                format!("`${name}` needs a default value and an `optionalParser` to be an anchor")
            })
        }
        Kind::Custom { ref arguments, .. } => {
            let mut bound = arguments.iter().filter(|arg| !matches!(arg.kind, Kind::Ref(_)));
            bound.try_for_each(|argument| check_anchor(op, argument, in_else))
        }
        Kind::Operand(_) | Kind::Region(_) | Kind::Type { .. } | Kind::FunctionalType { .. } => {
            check_group_member(op, anchor)
        }
        _ => Err(anchor.error("this cannot anchor an optional group").with_hint(
            "an anchor is an operand, attribute, property, region or type, or `custom` of those",
        )),
    }
}

const WRAP_ATTRIBUTE: &str = "wrap its constraint in `OptionalAttr` or `DefaultValuedAttr`";

pub(super) fn check_clause(op: &Op<'_>, clause: &Clause<'_>) -> Checked {
    clause.all_elements().into_iter().try_for_each(|element| {
        let always =
            |name| format!("`${name}` is always present, so it cannot stand in an `oilist`");
        let may_be_absent = |typed: Typed| match typed == typed.whole() {
            true => Ok(()),
            false => check_may_be_absent(op, element, typed, "an `oilist`"),
        };
        match element.kind {
            Kind::Operand(index) => may_be_absent(Typed::Operand(index)),
            Kind::FunctionalType { inputs, results } => {
                may_be_absent(inputs).and(may_be_absent(results))
            }
            Kind::Attribute { index, .. } => {
                let attribute = op.attributes()[index];
                require(attribute.constraint().may_be_left_out(), element, || {
                    always(attribute.name())
                })
                .map_err(|error| error.with_hint(WRAP_ATTRIBUTE))
            }
            Kind::Property(index) => {
                let property = op.properties()[index];
                let has_default = property.constraint().default_value().is_some();
                require(has_default, element, || always(property.name()))
            }
            Kind::Successor(_) => Err(element.error("a successor cannot stand in an `oilist`")),
            _ => Ok(()),
        }
    })
}

fn check_may_be_absent(op: &Op<'_>, element: &Element<'_>, typed: Typed, place: &str) -> Checked {
    let name = || typed.spelling(op);
    require(typed != typed.whole(), element, || format!("`{}` cannot stand in {place}", name()))?;
    require(typed.arity(op).is_variable(), element, || {
        format!("`{}` is always present, so it cannot stand in {place}", name())
    })
    .map_err(|error| error.with_hint("wrap its constraint in `Optional` or `Variadic`"))
}

fn require(holds: bool, element: &Element<'_>, message: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(element.error(message())) }
}
