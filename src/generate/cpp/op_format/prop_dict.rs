//! `setPropertiesFromParsedAttr`, which takes from `prop-dict` what the format has nowhere else.

use rustc_hash::FxHashSet;

use super::{EMIT_ERROR, Subject};
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::substitute;
use crate::generate::writer::Writer;

pub(super) fn write(w: &mut Writer, subject: &Subject<'_, '_>) {
    let op = subject.op;
    let properties =
        op.properties().iter().enumerate().filter(|&(at, _)| !subject.has_property(at));
    let attributes =
        op.stored_attributes().iter().enumerate().filter(|&(at, _)| !subject.has_attribute(at));
    let counted: FxHashSet<_> = subject.counted_groups().collect();
    let find = |name, is_required| format!("odsEntries.find(\"{name}\", {is_required})");

    Steps::write(w, |steps| {
        let mut names = Vec::new();
        steps.line("_ods::Entries odsEntries{emitError, {}, {}};");
        steps.fail_if("odsEntries.open(attr)");
        for (_, property) in properties {
            let (name, constraint) = (property.name(), property.constraint());
            let values =
                [("_storage", "propStorage"), ("_attr", "propAttr"), ("_diag", "emitError")];
            let (storage, code) =
                (constraint.storage_type(), substitute(constraint.code().from_attribute, &values));
            steps.fail_if(find(name, constraint.default_value().is_none()));
            steps.fail_if(format!(
                "(odsEntries.found && ::mlir::failed([]({storage} &propStorage, \
                 ::mlir::Attribute propAttr, {EMIT_ERROR} emitError) -> ::llvm::LogicalResult {{\n\
                 {code};\n}}(prop.{name}, odsEntries.found, emitError)))"
            ));
            names.push(name);
        }
        for (_, attribute) in attributes {
            let name = attribute.name();
            let is_required = !attribute.constraint().may_be_left_out() && !counted.contains(name);
            steps.fail_if(find(name, is_required));
            steps.fail_if(format!("odsEntries.store(\"{name}\", prop.{name})"));
            names.push(name);
        }
        for name in op.operand_sizes().into_iter().chain(op.result_sizes()) {
            // Not required: the parser may count them, or find them in `attr-dict`.
            steps.fail_if(find(name, false));
            steps.fail_if(format!("odsEntries.storeSizes(prop.{name})"));
            names.push(name);
        }
        steps.fail_if(format!("odsEntries.hasOthersThan(\"{}\")", names.join(" ")));
        steps.line("return ::mlir::success();");
    });
}
