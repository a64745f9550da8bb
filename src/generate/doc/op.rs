//! The entries of ops.

use indexmap::IndexMap;

use super::markdown::{Page, code, link, message, text};
use super::{Style, traits};
use crate::ods::dedent;
use crate::ods::{Arity, Constraint, Enum, Named, Op, Part, Rule, TypeSource};

/// A line for each op, which leads to its entry.
pub(super) fn index(page: &mut Page, ops: &[&Op]) {
    let row = |op: &&Op| {
        [link(op.name(), "op", op.name()), text(op.summary()), result_types(op).to_owned()]
    };
    page.table(["Op", "Summary", "Result types"], ops.iter().map(row));
}

/// The ops without a group, then each group under its own heading.
pub(super) fn entries(page: &mut Page, ops: &[&Op], keep_order: bool, style: &Style) {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for op in ops {
        match op.doc_group() {
            Some(group) => groups.entry(group).or_default().push(op),
            None => entry(page, op, style),
        }
    }
    if !keep_order {
        groups.sort_by_cached_key(|group, _| group.title.to_lowercase());
    }
    for (group, members) in groups {
        page.section(text(group.title), |page| {
            page.description(group.description);
            members.iter().for_each(|op| entry(page, op, style));
        });
    }
}

fn entry(page: &mut Page, op: &Op, style: &Style) {
    page.anchor("op", op.name());
    page.section(format_args!("{} ({})", code(op.name()), style.class(&op.cpp_name())), |page| {
        page.summary(op.summary());
        if let Some(format) = op.assembly_format() {
            syntax(page, op.name(), format);
        }
        page.description(op.description());
        parts(page, "Operand", op.operands(), |it| [**it, *it.element()], style);
        attributes(page, op, style);
        properties(page, op, style);
        parts(page, "Result", op.results(), |it| [**it, *it.element()], style);
        parts(page, "Region", op.regions(), |it| [*it; 2], style);
        parts(page, "Successor", op.successors(), |it| [*it; 2], style);
        traits::write(page, op.traits(), style);
        traits::conditions(page, op.traits());
        inference(page, op, style);
    });
}

/// A keyword and the assembly format that follows it, with later lines aligned under the first.
pub(super) fn syntax(page: &mut Page, keyword: &str, format: &str) {
    let margin = format!("\n{}", " ".repeat(keyword.chars().count() + "`` ".len()));
    let format = dedent(format);
    let lines: Vec<_> = format.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    page.paragraph("**Syntax:**");
    page.code_block("", format!("`{keyword}` {}", lines.join(&margin)).trim_end());
}

fn parts<'r, C: Copy>(
    page: &mut Page,
    kind: &str,
    parts: &[Named<'r, C>],
    whole_and_element: impl Fn(&C) -> [Constraint<'r>; 2],
    style: &Style,
) {
    let row = |(index, part): (usize, &Named<'r, C>)| {
        let name = if part.name().is_empty() { format!("#{index}") } else { code(part.name()) };
        let count = match part.arity() {
            Arity::Single => "",
            Arity::Optional => " (optional)",
            Arity::Variadic => " (variadic)",
            Arity::VariadicOfVariadic => " (variadic groups)",
        };
        let [whole, element] = whole_and_element(&part.constraint());
        let accepts = style.entries.accepted(whole, element);
        [name + count, accepts, text(part.summary()), effects(part, style)]
    };
    page.table([kind, "Constraint", "Description", "Effects"], parts.iter().enumerate().map(row));
}

fn attributes(page: &mut Page, op: &Op, style: &Style) {
    let rows = op.attributes().iter().map(|attribute| {
        let it = attribute.constraint();
        let presence = match (it.is_derived(), it.is_optional()) {
            (true, _) => " (derived)",
            (_, true) => " (optional)",
            _ => "",
        };
        [
            code(attribute.name()) + presence,
            style.class(it.storage_type()),
            accepted_values(*it, *it.base(), it.enumeration(), style),
            style.default(it.default_value(), it.enumeration()),
            text(attribute.summary()),
            effects(attribute, style),
        ]
    });
    page.table(["Attribute", "C++ type", "Constraint", "Default", "Description", "Effects"], rows);
}

fn properties(page: &mut Page, op: &Op, style: &Style) {
    let rows = op.properties().iter().map(|property| {
        let it = property.constraint();
        [
            code(property.name()),
            style.class(it.interface_type()),
            accepted_values(*it, *it, it.enumeration(), style),
            style.default(it.default_value(), it.enumeration()),
            text(property.summary()),
        ]
    });
    page.table(["Property", "C++ type", "Constraint", "Default", "Description"], rows);
}

fn accepted_values(
    constraint: Constraint,
    base: Constraint,
    enumeration: Option<Enum>,
    style: &Style,
) -> String {
    let summary = text(constraint.summary());
    match enumeration {
        Some(it) => {
            format!("{summary} (enum {})", style.entries.enum_name(it)).trim_start().to_owned()
        }
        None => style.entries.accepted(constraint, base),
    }
}

fn effects<C: Copy>(part: &Named<C>, style: &Style) -> String {
    part.effects().into_iter().map(|it| traits::effect(it, style)).collect::<Vec<_>>().join(", ")
}

fn result_types(op: &Op) -> &'static str {
    match (op.results(), op.inference().can_infer()) {
        ([], _) => "none",
        (_, true) => "inferred",
        (_, false) => "must be given",
    }
}

fn inference(page: &mut Page, op: &Op, style: &Style) {
    let inference = op.inference();
    let by_binding = if inference.has_interface() {
        ""
    } else {
        " The op lacks `InferTypeOpInterface`, so a binding must work them out itself."
    };
    let reason = match inference.rule() {
        _ if op.results().is_empty() => return page.fact("Result types", ["none.".to_owned()]),
        Some(Rule::SameOperandsAndResultType) => {
            format!(", by `SameOperandsAndResultType`.{by_binding}")
        }
        Some(Rule::FirstAttrDerivedResultType) => {
            format!(", by `FirstAttrDerivedResultType`.{by_binding}")
        }
        Some(Rule::ImpliedInterface) => ", from the op's definition.".to_owned(),
        Some(Rule::ListedInterface) => ", by the op's `InferTypeOpInterface`.".to_owned(),
        None if inference.has_interface() => {
            ". The op has `InferTypeOpInterface`, but bindings use it only for ops without regions."
                .to_owned()
        }
        None => ". The op lacks `InferTypeOpInterface`.".to_owned(),
    };
    page.fact("Result types", [format!("{}{reason}", result_types(op))]);
    let fixed = (0..op.results().len()).filter(|&index| !op.results()[index].arity().is_variable());
    let line = |index: usize| match inference.sources()[index]? {
        TypeSource::Method => None,
        TypeSource::Buildable(_) => {
            let (result, accepts) =
                (op.label(Part::Result(index)), *op.results()[index].constraint());
            Some(format!(
                "{} is always {}",
                message(&result),
                style.entries.accepted(accepts, accepts)
            ))
        }
        _ => Some(message(&op.result_source(index)?.0)),
    };
    page.bullets(fixed.filter_map(line));
}
