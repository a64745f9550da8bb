//! The documentation of an op's function, in Julia's Markdown.

use super::enums::Enums;
use super::signature::{Parameter, Signature};
use super::text::write_docstring;
use crate::generate::binding::text::Constructors;
use crate::generate::writer::Writer;
use crate::ods::{Part, dedent, one_line};

pub(super) fn write(
    w: &mut Writer,
    signature: &Signature,
    enums: &Enums,
    constructors: &Constructors,
) {
    let Signature { plan, name, operands, results, attributes, regions, successors, .. } =
        signature;
    let op = plan.op;
    let mut text = format!("`{name}`\n\n");
    for paragraph in [one_line(op.summary()), description(op.description())] {
        if !paragraph.is_empty() {
            text += &paragraph;
            text += "\n\n";
        }
    }

    let optional = |it: &Parameter| if it.slot.is_optional { ", optional" } else { "" };
    let items = |parameters: &[Parameter], kind: &str| -> String {
        parameters.iter().map(|it| item(it, &format!("{kind}{}", optional(it)))).collect()
    };
    let mut arguments = items(operands, "operand");
    let made_by = |part| {
        constructors.for_part(plan, part).map(|it| format!(", made by `{it}`")).unwrap_or_default()
    };
    for (at, result) in results.iter().enumerate() {
        let absent = if plan.infers() { ", inferred if left out" } else { optional(result) };
        arguments += &item(result, &format!("result type{absent}{}", made_by(Part::Result(at))));
    }
    for (at, (parameter, &constraint)) in attributes.iter().zip(&plan.constraints).enumerate() {
        let cases = enums.module_of(constraint).map(|name| format!(", see `{name}`"));
        let kind = format!("attribute{}{}", optional(parameter), cases.unwrap_or_default());
        arguments += &item(parameter, &(kind + &made_by(Part::Attribute(at))));
    }
    arguments += &items(regions, "region");
    arguments += &items(successors, "successor");
    if !arguments.is_empty() {
        text += &format!("# Arguments\n\n{arguments}\n");
    }
    for property in op.properties() {
        text += &format!("The property `{}` cannot be passed.\n", property.name());
    }
    write_docstring(w, &text);
}

fn item(parameter: &Parameter, kind: &str) -> String {
    let summary = one_line(parameter.slot.summary);
    let colon = if summary.is_empty() { "" } else { ": " };
    format!("- `{}` ({kind}){colon}{summary}\n", parameter.name)
}

/// The description without its margin, and with headings over its examples and syntax.
pub(super) fn description(text: &str) -> String {
    let (mut result, mut in_code) = (String::with_capacity(text.len()), false);
    for line in dedent(text).lines().map(str::trim_end) {
        in_code ^= line.trim_start().starts_with("```");
        match line {
            "Example:" | "Examples:" | "Syntax:" if !in_code => {
                result.extend(["# ", line.trim_end_matches(':')])
            }
            _ => result += line,
        }
        result.push('\n');
    }
    // An open fence would swallow the list of arguments.
    result += if in_code { "```" } else { "" };
    result.trim().to_owned()
}
