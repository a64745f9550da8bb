//! The properties that read an op's parts, and write its attributes.

use std::fmt::Display;

use super::hints;
use super::signature::Signature;
use super::text::{literal, write_docstring};
use crate::generate::binding::{Sizes, Slot};
use crate::generate::writer::Writer;
use crate::ods::{AttrConstraint, Operand, one_line};

const OP: &str = "self.operation";
const ADAPTOR: &str = "self";

/// An op's operands, or its results.
struct Side<'a, 'r> {
    /// What has the list and the attributes.
    holder: &'static str,
    /// As `Operation` calls them.
    list: &'static str,
    /// The class of one of them, and the hint for a list.
    classes: [&'static str; 2],
    slots: &'a [Slot<'r>],
    sizes: Sizes,
}

pub(super) fn write(w: &mut Writer, signature: &Signature) {
    let Signature { plan, results, regions, .. } = signature;
    write_operands(w, signature, OP, "_ods_ir.OpOperandList");
    for (name, slot, constraint) in signature.attributes() {
        write_attribute_getter(w, OP, name, slot, constraint);
        write_attribute_setter(w, name, slot, constraint);
    }

    let (slots, sizes) = (&plan.results[..], plan.result_sizes);
    let classes = ["OpResult", "_ods_ir.OpResultList"];
    Side { holder: OP, list: "results", classes, slots, sizes }.write(
        w,
        results,
        plan.op.results(),
    );

    let regions = plan.regions.iter().zip(regions).enumerate();
    for (at, (slot, name)) in regions.filter(|(_, (slot, _))| !slot.name.is_empty()) {
        let (hint, value) = match slot.is_list {
            true => ("_ods_Sequence[_ods_ir.Region]", format!("_ods_regions_from(self, {at})")),
            false => ("_ods_ir.Region", format!("{OP}.regions[{at}]")),
        };
        write_getter(w, name, hint, slot, |w| w.line(format_args!("return {value}")));
    }
}

/// An adaptor has only operands and attributes, and they cannot be set.
pub(super) fn write_of_adaptor(w: &mut Writer, signature: &Signature) {
    write_operands(w, signature, ADAPTOR, "builtins.list[_ods_ir.Value]");
    for (name, slot, constraint) in signature.attributes() {
        write_attribute_getter(w, ADAPTOR, name, slot, constraint);
    }
}

fn write_operands(w: &mut Writer, signature: &Signature, holder: &'static str, many: &'static str) {
    let Signature { plan, operands, .. } = signature;
    let (slots, sizes) = (&plan.operands[..], plan.operand_sizes);
    let side = Side { holder, list: "operands", classes: ["Value", many], slots, sizes };
    side.write(w, operands, plan.op.operands());
}

impl Side<'_, '_> {
    fn write(&self, w: &mut Writer, names: &[String], parts: &[Operand]) {
        if self.sizes == Sizes::Unknown {
            return;
        }
        let variable = self.slots.iter().filter(|slot| !slot.is_fixed()).count();
        let mut variable_before = 0;
        for (at, ((slot, name), part)) in self.slots.iter().zip(names).zip(parts).enumerate() {
            // As with mlir-tblgen, an optional group that shares its size with another is a list.
            let is_list =
                slot.is_list || slot.is_optional && self.sizes == Sizes::Even && variable > 1;
            let one = hints::value(self.classes[0], part.constraint());
            let hint = match (is_list, slot.is_optional) {
                (true, _) => self.classes[1].to_owned(),
                (false, true) => one + " | None",
                (false, false) => one,
            };
            if !slot.name.is_empty() {
                write_getter(w, name, hint, slot, |w| match self.sizes {
                    Sizes::Stored(attribute) => self.write_stored(w, at, attribute),
                    _ => self.write_even(w, at, variable, variable_before),
                });
            }
            variable_before += usize::from(!slot.is_fixed());
        }
    }

    fn write_stored(&self, w: &mut Writer, at: usize, attribute: &str) {
        let Side { holder, list, .. } = self;
        w.line(format_args!("sizes = {holder}.attributes[\"{attribute}\"]"));
        w.line(format_args!("group = _ods_segmented_accessor({holder}.{list}, sizes, {at})"));
        w.line(match self.slots[at] {
            Slot { is_list: true, .. } => "return group",
            Slot { is_optional: true, .. } => "return group[0] if group else None",
            _ => "return group[0]",
        });
    }

    /// Of all groups, `variable` vary in size, and `before` of those precede this one.
    fn write_even(&self, w: &mut Writer, at: usize, variable: usize, before: usize) {
        let (slot, holder, list) = (self.slots[at], self.holder, self.list);
        let (fixed, from_end) = (self.slots.len() - variable, self.slots.len() - at);
        if slot.is_fixed() && before == 0 {
            return w.line(format_args!("return {holder}.{list}[{at}]"));
        } else if slot.is_fixed() && before == variable {
            return w.line(format_args!("return {holder}.{list}[-{from_end}]"));
        }
        w.line(format_args!("{list} = {holder}.{list}"));
        let count = format!("builtins.len({list})");
        if variable > 1 {
            w.line(format_args!("size = ({count} - {fixed}) // {variable}"));
            w.line(format_args!("start = {} + {before} * size", at - before));
            let end = if slot.is_fixed() { "" } else { ":start + size" };
            w.line(format_args!("return {list}[start{end}]"));
        } else if slot.is_optional {
            w.line(format_args!("return {list}[{at}] if {count} > {fixed} else None"));
        } else if from_end == 1 {
            w.line(format_args!("return {list}[{at}:]"));
        } else {
            w.line(format_args!("return {list}[{at}:-{}]", from_end - 1));
        }
    }
}

fn write_attribute_getter(
    w: &mut Writer,
    holder: &str,
    name: &str,
    slot: &Slot,
    constraint: AttrConstraint,
) {
    let key = literal(slot.name);
    write_getter(w, name, hints::attribute(constraint), slot, |w| {
        if hints::is_unit(constraint) {
            w.line(format_args!("return {key} in {holder}.attributes"));
        } else if constraint.is_optional() {
            w.line(format_args!("return _ods_get_optional({holder}.attributes, {key})"));
        } else {
            w.line(format_args!("return {holder}.attributes[{key}]"));
        }
    });
}

fn write_attribute_setter(w: &mut Writer, name: &str, slot: &Slot, constraint: AttrConstraint) {
    let (key, hint) = (literal(slot.name), hints::attribute(constraint));
    let is_unit = hints::is_unit(constraint);
    let set = if is_unit {
        let unit = "_ods_ir.UnitAttr.get(self.operation.context)";
        format!("_ods_set_optional(self, {key}, {unit} if value else None)")
    } else if constraint.is_optional() {
        format!("_ods_set_optional(self, {key}, value)")
    } else {
        format!("_ods_set_required(self, {key}, value)")
    };
    w.blank();
    w.line(format_args!("@{name}.setter"));
    w.line(format_args!("def {name}(self, value: {hint}) -> None:"));
    w.indented(|w| w.line(set));
    if is_unit || constraint.is_optional() {
        w.blank();
        w.line(format_args!("@{name}.deleter"));
        w.line(format_args!("def {name}(self) -> None:"));
        w.indented(|w| w.line(format_args!("del {OP}.attributes[{key}]")));
    }
}

fn write_getter(
    w: &mut Writer,
    name: &str,
    hint: impl Display,
    slot: &Slot,
    body: impl FnOnce(&mut Writer),
) {
    w.blank();
    w.line("@builtins.property");
    w.line(format_args!("def {name}(self) -> {hint}:"));
    w.indented(|w| {
        write_docstring(w, &one_line(slot.summary));
        body(w);
    });
}
