//! An op's `__init__`, and the class attributes that it hands to `OpView`.

use super::attributes::Builders;
use super::hints::is_unit;
use super::signature::Signature;
use super::text::{literal, write_docstring, write_list};
use crate::generate::binding::{Derivation, Sizes, Slot};
use crate::generate::writer::Writer;

pub(super) fn write_shape(w: &mut Writer, Signature { plan, region_count, .. }: &Signature) {
    w.line(format_args!("OPERATION_NAME = {}", literal(plan.op.name())));
    let sides = [
        ("_ODS_OPERAND_SEGMENTS = [", plan.operand_sizes, &plan.operands),
        ("_ODS_RESULT_SEGMENTS = [", plan.result_sizes, &plan.results),
    ];
    for (open, sizes, groups) in sides {
        if let Sizes::Stored(_) = sizes {
            let code = |it: &Slot| if it.is_list { -1 } else { i8::from(!it.is_optional) };
            write_list(w, open, &Vec::from_iter(groups.iter().map(|it| code(it).to_string())), "]");
        }
    }
    let fixed = plan.regions.len() - usize::from(region_count.is_some());
    let is_exact = if region_count.is_none() { "True" } else { "False" };
    w.line(format_args!("_ODS_REGIONS = ({fixed}, {is_exact})"));
}

pub(super) fn write<'r>(w: &mut Writer, signature: &Signature<'_, 'r>, builders: &Builders<'r>) {
    let Signature { plan, operands, successors, region_count, .. } = signature;
    let names = Vec::from_iter(signature.parameters.iter().map(|it| it.name.as_str()));
    signature.write(w, "__init__", &names, "None");
    w.indented(|w| {
        let about = format!("Creates `{}`.\n\n{}", plan.op.name(), signature.documentation(&names));
        write_docstring(w, &about);
        let values = |name: &str| format!("_get_op_results_or_values({name})");
        write_list(
            w,
            "operands = [",
            &entries(&plan.operands, operands, plan.operand_sizes, values),
            "]",
        );
        write_attributes(w, signature, builders);
        write_results(w, signature);
        w.block("_ods_init(", ")", |w| {
            w.line("self, self.OPERATION_NAME, self._ODS_REGIONS,");
            w.line("self._ODS_OPERAND_SEGMENTS, self._ODS_RESULT_SEGMENTS,");
            w.line("results=results, operands=operands, attributes=attributes, loc=loc, ip=ip,");
            if !successors.is_empty() {
                let blocks = entries(&plan.successors, successors, Sizes::Even, str::to_owned);
                write_list(w, "successors=[", &blocks, "],");
            }
            if let Some(count) = region_count {
                w.line(format_args!("regions={} + {count},", plan.regions.len() - 1));
            }
        });
    });
}

/// The items of a list for `OpView`, which takes one for each group if it is to store their sizes.
fn entries(
    slots: &[Slot],
    names: &[String],
    sizes: Sizes,
    list: fn(&str) -> String,
) -> Vec<String> {
    let is_flat = !matches!(sizes, Sizes::Stored(_));
    let entry = |(slot, name): (&Slot, &String)| match slot {
        Slot { is_list: true, .. } => format!("{}{}", if is_flat { "*" } else { "" }, list(name)),
        Slot { is_optional: true, .. } if is_flat => {
            format!("*([] if {name} is None else [{name}])")
        }
        _ => name.clone(),
    };
    slots.iter().zip(names).map(entry).collect()
}

fn write_attributes<'r>(w: &mut Writer, signature: &Signature<'_, 'r>, builders: &Builders<'r>) {
    w.line("attributes = {}");
    for (name, slot, constraint) in signature.attributes() {
        let key = literal(slot.name);
        let (condition, (function, arguments)) = match is_unit(constraint) {
            true => {
                let context = "_ods_get_default_loc_context(loc)".to_owned();
                (Some(""), ("_ods_ir.UnitAttr.get", vec![context]))
            }
            false => (slot.is_optional.then_some(" is not None"), builders.call(constraint, name)),
        };
        let open = format!("attributes[{key}] = {function}(");
        let store = |w: &mut Writer| write_list(w, &open, &arguments, ")");
        match condition {
            Some(test) => {
                w.line(format_args!("if {name}{test}:"));
                w.indented(store);
            }
            None => store(w),
        }
    }
}

/// Leaves `results` as `None` where MLIR is to infer them.
fn write_results(w: &mut Writer, signature: &Signature) {
    let Signature { plan, operands, results, .. } = signature;
    if !plan.infers() {
        let types = entries(&plan.results, results, plan.result_sizes, str::to_owned);
        let omitted =
            signature.omitted_result().map(|name| format!("None if {name} is None else "));
        return write_list(w, &format!("results = {}[", omitted.unwrap_or_default()), &types, "]");
    }
    let Some(derivation) = &plan.derivation else { return };
    w.line("if results is None:");
    w.indented(|w| {
        let ty = match derivation {
            _ if results.is_empty() => return w.line("results = []"),
            Derivation::Operands(copied) => {
                let type_of = |&at: &usize| format!("_ods_operand_type(self, [{}])", operands[at]);
                return write_list(
                    w,
                    "results = [",
                    &Vec::from_iter(copied.iter().map(type_of)),
                    "]",
                );
            }
            Derivation::AnyOperand => "_ods_operand_type(self, operands)".to_owned(),
            Derivation::FirstAttribute => {
                let name = plan.attributes.first().map_or("", |first| first.name);
                format!("_ods_attribute_type(self, attributes.get({}))", literal(name))
            }
        };
        match results.len() {
            1 => w.line(format_args!("results = [{ty}]")),
            count => w.line(format_args!("results = [{ty}] * {count}")),
        }
    });
}
