//! `setPropertiesFromParsedAttr`, which takes from `prop-dict` what the format has nowhere else.

use super::dictionaries::name_list;
use super::{EMIT_ERROR, Subject};
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::substitute;
use crate::generate::writer::Writer;
use crate::ods::Property;

/// A member of `Properties`.
#[derive(Clone, Copy)]
pub(super) enum Member {
    Sizes,
    Property(usize),
    Attribute(usize),
}

/// A member that `prop-dict` takes.
pub(super) struct Entry<'r> {
    pub name: &'r str,
    pub member: Member,
    pub is_required: bool,
}

impl<'r> Subject<'_, 'r> {
    /// What `prop-dict` takes, in the order in which it is checked.
    pub(super) fn entries(&self) -> Vec<Entry<'r>> {
        let (op, is_keyed) = (self.op, self.op.features.formats.keyed_prop_dict);
        let properties = op.properties().iter().enumerate().filter(|it| !self.has_property(it.0));
        let properties = properties.map(|(at, it)| Entry {
            name: it.name(),
            member: Member::Property(at),
            is_required: it.constraint().default_value().is_none(),
        });
        let is_counted = |name| self.counted_groups().any(|it| it == name);
        let attributes = (op.stored_attributes().iter().enumerate())
            .filter(|&(at, it)| !(self.has_attribute(at) || is_keyed && is_counted(it.name())))
            .map(|(at, it)| Entry {
                name: it.name(),
                member: Member::Attribute(at),
                is_required: !it.constraint().may_be_left_out() && !is_counted(it.name()),
            });
        let sizes = |name| Entry { name, member: Member::Sizes, is_required: is_keyed };
        if is_keyed {
            return self.uncounted_sizes().map(sizes).chain(properties).chain(attributes).collect();
        }
        // The parser may count these, or find them in `attr-dict`.
        let all_sizes = op.operand_sizes().into_iter().chain(op.result_sizes());
        properties.chain(attributes).chain(all_sizes.map(sizes)).collect()
    }
}

pub(super) fn write(w: &mut Writer, subject: &Subject<'_, '_>) {
    let (op, entries) = (subject.op, subject.entries());
    Steps::write(w, |steps| {
        steps.line("_ods::Entries odsEntries{emitError, {}, {}};");
        steps.fail_if("odsEntries.open(attr)");
        for Entry { name, member, is_required } in &entries {
            let emit = match op.features.ops.names_faulty_property {
                true => format!("_ods::ErrorOf{{\"{name}\", emitError}}"),
                false => "emitError".to_owned(),
            };
            steps.fail_if(format!("odsEntries.find(\"{name}\", {is_required})"));
            steps.fail_if(match *member {
                Member::Sizes => format!("odsEntries.storeSizes(prop.{name}, {emit})"),
                Member::Attribute(_) => format!("odsEntries.store(\"{name}\", prop.{name})"),
                Member::Property(index) => format!(
                    "(odsEntries.found && ::mlir::failed({}(prop.{name}, odsEntries.found, {emit})))",
                    conversion(op.properties()[index])
                ),
            });
        }
        if op.features.formats.refuses_unknown_keys {
            let names = name_list(entries.iter().map(|entry| entry.name));
            steps.fail_if(format!("odsEntries.hasOthersThan({names})"));
        }
        steps.line("return ::mlir::success();");
    });
}

/// A lambda that sets the property's storage from an attribute.
pub(super) fn conversion(property: Property<'_>) -> String {
    let constraint = property.constraint();
    let values = [("_storage", "propStorage"), ("_attr", "propAttr"), ("_diag", "emitError")];
    let code = substitute(constraint.code().from_attribute, &values);
    format!(
        "[]({} &propStorage, ::mlir::Attribute propAttr, {EMIT_ERROR} emitError) \
         -> ::llvm::LogicalResult {{\n{code};\n}}",
        constraint.storage_type()
    )
}
