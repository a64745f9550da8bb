//! Strict properties, with which `attr-dict` holds none of an op's own attributes.

use super::FormatError;
use super::bindings::{Bindings, Bound};
use crate::diagnostic::{Fix, Hint};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Op, Part};
use crate::records::Record;

const FIELD: &str = "useStrictPropertiesInAssemblyFormat";

impl Op<'_> {
    /// Whether its own attributes are kept out of `attr-dict`.
    pub(crate) fn has_strict_properties(&self) -> bool {
        // MLIR means to drop the field, and then to be strict always.
        let facts = self.features.formats;
        (facts.strict_properties || facts.keyed_prop_dict)
            && !self.uses_dictionary()
            && self.dialect().record().read(FIELD).unwrap_or(true)
    }
}

/// Checks that the format has a place for each attribute and property.
pub(super) fn check(op: &Op<'_>, bindings: &Bindings<'_, '_>) -> Result<(), FormatError> {
    if !op.has_strict_properties() || bindings.has(Bound::PropDict) {
        return Ok(());
    }
    // The parser counts the groups of an operand that stands under its own name.
    let is_counted =
        |name| !bindings.has(Bound::Operands) && op.group_size_attributes().contains(name);
    let is_bound = |part| bindings.has(Bound::Part(part));
    let attributes = op.stored_attributes().iter().enumerate();
    let attributes = attributes
        .filter(|&(at, it)| !is_bound(Part::Attribute(at)) && !is_counted(it.name()))
        .map(|(_, it)| ("attribute", it.name()));
    let properties = (op.properties().iter().enumerate())
        .filter(|&(at, _)| !is_bound(Part::Property(at)))
        .map(|(_, it)| ("property", it.name()));
    let mut missing = attributes.chain(properties);
    let Some((kind, name)) = missing.next() else { return Ok(()) };
    let others = match missing.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    let dialect = op.dialect().record();
    let opt_out = turning_off(dialect);
    Err(FormatError::whole(format!("the format lacks {kind} `{name}`{others}"))
        .with_hint(format!(
            "with strict properties, `attr-dict` holds only discardable attributes; \
             add `prop-dict` or `${name}`"
        ))
        .with_hints(opt_out))
}

/// The fix is not safe for a dialect that asks for strict properties itself.
fn turning_off(dialect: Record<'_>) -> Option<Hint> {
    let (name, is_inherited) = (dialect.name(), dialect.field(FIELD)?.set_by().is_some());
    let fix = Fix::safe(
        format!("Turn strict properties off for `{name}`"),
        [dialect.setting(FIELD, "0")],
    );
    let text = format!("to keep attributes in `attr-dict`, set `{FIELD} = 0` in `{name}`");
    Some(Hint::fixing(text, Fix { is_safe: is_inherited, ..fix }))
}
