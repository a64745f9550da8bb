//! Strict properties, with which `attr-dict` holds none of an op's own attributes.

use rustc_hash::FxHashSet;

use super::{Format, FormatError, Kind};
use crate::diagnostic::{Fix, Hint};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Attribute, Op, Part, Property};
use crate::records::Record;

pub(crate) const STRICT_FIELD: &str = "useStrictPropertiesInAssemblyFormat";

/// Something that an op stores and its format does not show, so that a dictionary must hold it.
#[derive(Clone, Copy)]
pub(crate) enum Unnamed<'r> {
    /// `operandSegmentSizes` or `resultSegmentSizes`
    Sizes(&'static str),
    Property(Property<'r>),
    Attribute(Attribute<'r>),
}

impl<'r> Unnamed<'r> {
    pub fn name(self) -> &'r str {
        match self {
            Unnamed::Sizes(name) => name,
            Unnamed::Property(it) => it.name(),
            Unnamed::Attribute(it) => it.name(),
        }
    }
}

impl<'r> Format<'r> {
    pub fn has_prop_dict(&self) -> bool {
        self.all_elements().iter().any(|it| matches!(it.kind, Kind::PropDict))
    }

    /// In the order in which `prop-dict` prints them.
    pub fn unnamed(&self, op: &Op<'r>) -> Vec<Unnamed<'r>> {
        let elements = self.all_elements();
        let named = FxHashSet::from_iter(elements.iter().filter_map(|it| match it.kind {
            Kind::Attribute { index, .. } => Some(Part::Attribute(index)),
            Kind::Property(index) => Some(Part::Property(index)),
            _ => None,
        }));
        // The parser counts the operands and results that stand under their own names.
        let counts_operands = !elements.iter().any(|it| matches!(it.kind, Kind::Operands));
        let counted = if counts_operands { op.group_size_attributes() } else { Default::default() };
        let sizes = (op.operand_sizes().filter(|_| !counts_operands).into_iter())
            .chain(op.result_sizes().filter(|_| self.types.results.is_none()));
        let properties = (op.properties().iter().enumerate())
            .filter(|&(at, _)| !named.contains(&Part::Property(at)))
            .map(|(_, &it)| Unnamed::Property(it));
        let attributes = (op.stored_attributes().iter().enumerate())
            .filter(|&(at, it)| {
                !named.contains(&Part::Attribute(at)) && !counted.contains(it.name())
            })
            .map(|(_, &it)| Unnamed::Attribute(it));
        sizes.map(Unnamed::Sizes).chain(properties).chain(attributes).collect()
    }
}

impl Op<'_> {
    /// Whether its own attributes are kept out of `attr-dict`.
    pub(crate) fn has_strict_properties(&self) -> bool {
        self.features.formats.knows_strict_properties()
            && !self.uses_dictionary()
            && self.dialect().record().read(STRICT_FIELD).unwrap_or(true)
    }
}

/// Checks that the format has a place for each attribute and property.
pub(super) fn check<'r>(op: &Op<'r>, format: &Format<'r>) -> Result<(), FormatError> {
    if !op.has_strict_properties() || format.has_prop_dict() {
        return Ok(());
    }
    let unnamed = format.unnamed(op);
    let attributes = unnamed.iter().filter(|it| matches!(it, Unnamed::Attribute(_)));
    let properties = unnamed.iter().filter(|it| matches!(it, Unnamed::Property(_)));
    let mut missing = (attributes.map(|it| ("attribute", it.name())))
        .chain(properties.map(|it| ("property", it.name())));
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

/// The fix is not safe for a dialect that asks for strict properties, in its def or in a class.
pub(crate) fn turning_off(dialect: Record<'_>) -> Option<Hint> {
    let declares = |class: Record| class.superclasses().all(|it| it.field(STRICT_FIELD).is_none());
    let is_default = dialect.field(STRICT_FIELD)?.set_by().is_some_and(declares);
    let name = dialect.name();
    let fix = Fix::safe(
        format!("Turn strict properties off for `{name}`"),
        [dialect.setting(STRICT_FIELD, "0")],
    );
    let text = format!("to keep attributes in `attr-dict`, set `{STRICT_FIELD} = 0` in `{name}`");
    Some(Hint::fixing(text, Fix { is_safe: is_default, ..fix }))
}
