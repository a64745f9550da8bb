//! Formats whose parser could take one element's text for its neighbour's.

use super::{Element, FormatError, Kind, Literal, Spelling};
use crate::ods::Op;

/// Checks what follows attributes that end in an optional `: type`, and `attr-dict`.
pub(super) fn check_neighbours(op: &Op<'_>, elements: &[Element<'_>]) -> Result<(), FormatError> {
    check_sequence(op, elements, &[])
}

/// `outside` is what follows the enclosing groups, innermost first.
fn check_sequence<'e, 'r>(
    op: &Op<'_>,
    elements: &'e [Element<'r>],
    outside: &[&'e [Element<'r>]],
) -> Result<(), FormatError> {
    for (position, element) in elements.iter().enumerate() {
        let rest = || [&[&elements[position + 1..]], outside].concat();
        let next = |wanted: fn(&Kind<'_>) -> bool| {
            let mut candidates = Vec::new();
            rest().into_iter().any(|part| add_first(op, part, &mut candidates));
            candidates.into_iter().find(|candidate| wanted(&candidate.kind))
        };
        match element.kind {
            Kind::Group(ref group) => {
                check_sequence(op, &group.then, &rest())?;
                check_sequence(op, &group.otherwise, &rest())?;
            }
            Kind::Attribute { index, qualified } => {
                let attribute = op.attributes()[index];
                let is_colon =
                    |kind: &Kind<'_>| matches!(kind, Kind::Literal(l) if l.text() == ":");
                if attribute.constraint().value_type_builder().is_none()
                    && (qualified || attribute.constraint().spelling(false) == Spelling::Full)
                    && let Some(colon) = next(is_colon)
                {
                    let name = attribute.name();
                    let message = format!("this `:` could be read as part of attribute `{name}`");
                    return Err(colon.error(message).with_hint(
                        "an attribute whose type is not fixed may end in `: type`; \
                         put another literal after it",
                    ));
                }
            }
            Kind::AttrDict { with_keyword: false } => {
                if let Some(region) = next(|kind| matches!(kind, Kind::Region(_))) {
                    return Err(region
                        .error("the `{` of this region could be read as the start of `attr-dict`")
                        .with_hint("use `attr-dict-with-keyword`"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds the elements whose text could come first, and tells whether one of them must.
fn add_first<'e, 'r>(
    op: &Op<'_>,
    elements: &'e [Element<'r>],
    candidates: &mut Vec<&'e Element<'r>>,
) -> bool {
    elements.iter().any(|element| {
        candidates.push(element);
        let may_be_empty = match element.kind {
            Kind::Group(ref group) => {
                // The first element alone decides whether the group is entered.
                candidates.extend(group.then.first());
                add_first(op, &group.otherwise, candidates);
                true
            }
            Kind::Attribute { index, .. } => op.attributes()[index].constraint().may_be_left_out(),
            Kind::Property(index) => op.properties()[index].constraint().may_be_left_out(),
            Kind::Operand(index) => op.operands()[index].arity().is_variable(),
            Kind::Region(index) => op.regions()[index].arity().is_variable(),
            Kind::Successor(index) => op.successors()[index].arity().is_variable(),
            Kind::Whitespace(_) | Kind::AttrDict { .. } => true,
            _ => false,
        };
        !may_be_empty
    })
}

/// Checks that no keyword of an `oilist` also starts what comes right after it.
pub(super) fn check_oilists(elements: &[Element<'_>]) -> Result<(), FormatError> {
    let mut open: Vec<Literal<'_>> = Vec::new();
    for element in elements {
        let check = |literal: Literal<'_>, range: &std::ops::Range<usize>, open: &[Literal<'_>]| {
            let message =
                || format!("`{}` also starts a clause of the `oilist` before it", literal.text());
            if open.contains(&literal) {
                Err(FormatError::new(range.clone(), message()))
            } else {
                Ok(())
            }
        };
        match &element.kind {
            Kind::Oilist(clauses) => {
                clauses.iter().try_for_each(|c| check(c.keyword, &c.keyword_range, &open))?;
                open.extend(clauses.iter().map(|clause| clause.keyword));
            }
            Kind::Literal(literal) => check(*literal, &element.range, &std::mem::take(&mut open))?,
            _ => open.clear(),
        }
    }
    Ok(())
}
