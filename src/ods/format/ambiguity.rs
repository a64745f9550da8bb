//! Formats whose parser could take one element's text for its neighbour's.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Element, Form, FormatError, Kind, Literal, Oilist, Spelling};
use crate::ods::Op;

/// Checks what follows attributes that end in an optional `: type`, and `attr-dict`.
pub(super) fn check_neighbours(op: &Op<'_>, elements: &[Element<'_>]) -> Result<(), FormatError> {
    let mut first_fault = None;
    walk_back(op, elements, Ahead::default(), &mut first_fault);
    first_fault.map_or(Ok(()), Err)
}

/// The nearest `:` and the nearest region whose text could come next.
#[derive(Clone, Copy, Default)]
struct Ahead<'e, 'r> {
    colon: Option<&'e Element<'r>>,
    region: Option<&'e Element<'r>>,
}

impl<'e, 'r> Ahead<'e, 'r> {
    fn of(element: &'e Element<'r>) -> Self {
        let is_colon = matches!(element.kind, Kind::Literal(literal) if literal.text() == ":");
        let is_region = matches!(element.kind, Kind::Region(_));
        Ahead { colon: is_colon.then_some(element), region: is_region.then_some(element) }
    }

    fn or(self, later: Self) -> Self {
        Ahead { colon: self.colon.or(later.colon), region: self.region.or(later.region) }
    }
}

/// Gives what is ahead of the first element, from what is `ahead` of the last.
fn walk_back<'e, 'r>(
    op: &Op<'_>,
    elements: &'e [Element<'r>],
    mut ahead: Ahead<'e, 'r>,
    fault: &mut Option<FormatError>,
) -> Ahead<'e, 'r> {
    for element in elements.iter().rev() {
        *fault = clash(op, element, ahead).or(fault.take());
        ahead = match &element.kind {
            Kind::Group(group) => {
                let otherwise = walk_back(op, &group.otherwise, ahead, fault);
                walk_back(op, &group.then, ahead, fault);
                // The first element alone decides whether the group is entered.
                group.then.first().map(Ahead::of).unwrap_or_default().or(otherwise).or(ahead)
            }
            _ if may_be_empty(op, element) => Ahead::of(element).or(ahead),
            _ => Ahead::of(element),
        };
    }
    ahead
}

fn clash(op: &Op<'_>, element: &Element<'_>, ahead: Ahead<'_, '_>) -> Option<FormatError> {
    match element.kind {
        Kind::Attribute { index, form } => {
            let (colon, attribute) = (ahead.colon?, op.attributes()[index]);
            let may_end_in_type = attribute.constraint().value_type_builder().is_none()
                && (form == Form::Qualified
                    || attribute.constraint().spelling(form) == Spelling::Full);
            may_end_in_type.then(|| {
                let name = attribute.name();
                let message = format!("this `:` could be read as part of attribute `{name}`");
                colon.error(message).with_hint(
                    "an attribute whose type is not fixed may end in `: type`; \
                     put another literal after it",
                )
            })
        }
        Kind::AttrDict { with_keyword: false } => ahead.region.map(|region| {
            region
                .error("the `{` of this region could be read as the start of `attr-dict`")
                .with_hint("use `attr-dict-with-keyword`")
        }),
        _ => None,
    }
}

fn may_be_empty(op: &Op<'_>, element: &Element<'_>) -> bool {
    match element.kind {
        Kind::Attribute { index, .. } => op.attributes()[index].constraint().may_be_left_out(),
        Kind::Property(index) => op.properties()[index].constraint().may_be_left_out(),
        Kind::Operand(index) => op.operands()[index].arity().is_variable(),
        Kind::Region(index) => op.regions()[index].arity().is_variable(),
        Kind::Successor(index) => op.successors()[index].arity().is_variable(),
        Kind::Whitespace(_) | Kind::AttrDict { .. } => true,
        _ => false,
    }
}

/// Checks that no keyword or separator of an `oilist` also starts what comes right after it.
pub(super) fn check_oilists(elements: &[Element<'_>]) -> Result<(), FormatError> {
    let check = |literal: Literal<'_>, range: &Range<usize>, open: &FxHashSet<&str>| {
        let text = literal.text();
        if !open.contains(text) {
            return Ok(());
        }
        let message = format!("`{text}` could also continue the `oilist` before it");
        Err(FormatError::new(range.clone(), message))
    };
    let mut open = FxHashSet::default();
    for element in elements {
        let mut before = std::mem::take(&mut open);
        match &element.kind {
            Kind::Oilist(Oilist { separator, clauses }) => {
                clauses.iter().try_for_each(|c| check(c.keyword, &c.keyword_range, &before))?;
                before.extend(clauses.iter().map(|clause| clause.keyword.text()));
                before.extend(separator.map(Literal::text));
                open = before;
            }
            Kind::Literal(literal) => check(*literal, &element.range, &before)?,
            _ => {}
        }
    }
    Ok(())
}

/// Checks that no `,` comes right after flags that have commas between them.
pub(super) fn check_flags(op: &Op<'_>, elements: &[Element<'_>]) -> Result<(), FormatError> {
    let mut flags = None;
    for element in elements.iter().filter(|element| !element.is_whitespace()) {
        match (&element.kind, flags.take()) {
            (&Kind::Attribute { index, form }, _) => {
                let attribute = op.attributes()[index];
                let spelling = attribute.constraint().spelling(form);
                flags = matches!(spelling, Spelling::Flags(of) if of.has_commas())
                    .then(|| attribute.name());
            }
            (Kind::Literal(literal), Some(name)) if literal.text() == "," => {
                let message = format!("this `,` would be read as part of attribute `{name}`");
                let hint = "its enum has commas between its flags; put it in brackets";
                return Err(element.error(message).with_hint(hint));
            }
            (Kind::Group(group), _) => {
                check_flags(op, &group.then)?;
                check_flags(op, &group.otherwise)?;
            }
            _ => {}
        }
    }
    Ok(())
}
