//! The statements of an op's function.

use super::enums::Enums;
use super::signature::{Parameter, Signature, WIDTH};
use super::text::literal;
use crate::generate::binding::{Derivation, ResultTypes, Sizes};
use crate::generate::writer::Writer;
use crate::order::Order;

pub(super) struct Body<'a, 'r> {
    pub signature: &'a Signature<'a, 'r>,
    pub enums: &'a Enums<'r>,
}

/// One entry of a vector that the function builds.
struct Entry<'a> {
    value: String,
    is_vector: bool,
    /// The parameter whose being `nothing` leaves the entry out.
    unless_nothing: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn of(parameter: &'a Parameter) -> Self {
        let unless_nothing = parameter.slot.is_optional.then_some(parameter.name.as_str());
        Entry { value: parameter.name.clone(), is_vector: parameter.slot.is_list, unless_nothing }
    }

    fn always(value: String) -> Self {
        Entry { value, is_vector: false, unless_nothing: None }
    }
}

impl<'a, 'r> Body<'a, 'r> {
    pub fn write(&self, w: &mut Writer) {
        let Signature { plan, operands, results, regions, successors, .. } = self.signature;
        let entries = |parameters: &'a [Parameter]| parameters.iter().map(Entry::of).collect();
        let operands = vector(w, "_operands", "Value", entries(operands));
        let regions = vector(w, "_owned_regions", "Region", entries(regions));
        let successors = vector(w, "_successors", "Block", entries(successors));
        let attributes = vector(w, "_attributes", "NamedAttribute", self.attributes());

        let (results, inference) = if let Some(types) = self.derived_types(w) {
            let or_derived = |(Parameter { name, .. }, ty): (&Parameter, String)| {
                Entry::always(format!("{name} === nothing ? {ty} : {name}"))
            };
            let entries = results.iter().zip(types).map(or_derived).collect();
            (vector(w, "_results", "IR.Type", entries), "false")
        } else if plan.infers() && !results.is_empty() {
            let types = vector(w, "_results", "IR.Type", entries(results));
            (format!("Base.isempty({types}) ? nothing : {types}"), "Base.isempty(_results)")
        } else {
            (vector(w, "_results", "IR.Type", entries(results)), "false")
        };
        w.block("return IR.create_operation(", ")", |w| {
            w.line(format_args!("{},", literal(plan.op.name())));
            w.line("location;");
            w.line(format_args!("operands={operands},"));
            w.line(format_args!("owned_regions={regions},"));
            w.line(format_args!("successors={successors},"));
            w.line(format_args!("attributes={attributes},"));
            w.line(format_args!("results={results},"));
            w.line(format_args!("result_inference={inference},"));
        });
    }

    fn attributes(&self) -> Vec<Entry<'a>> {
        let Signature { plan, operands, results, attributes, .. } = self.signature;
        let mut entries = Vec::new();
        if let Sizes::Stored(name) = plan.operand_sizes {
            let sizes = operands.iter().map(size);
            entries.push(self.sizes(name, "operand_segment_sizes", sizes.collect()));
        }
        if let Sizes::Stored(name) = plan.result_sizes {
            // A fixed result is there even if its type is left to inference.
            let sizes = results.iter().zip(&plan.results).map(|(parameter, result)| {
                if result.is_fixed() { "1".to_owned() } else { size(parameter) }
            });
            entries.push(self.sizes(name, "result_segment_sizes", sizes.collect()));
        }
        for (parameter, &constraint) in attributes.iter().zip(&plan.constraints) {
            let value = self.enums.convert(constraint, &parameter.name);
            let value = named_attribute(parameter.slot.name, &value);
            entries.push(Entry { value, ..Entry::of(parameter) });
        }
        // Their order means nothing, so those that are always there go in the vector's literal.
        entries.order_by_key(|entry| entry.unless_nothing.is_some());
        entries
    }

    /// The attribute with the size of each group, as the op's MLIR names and stores it.
    fn sizes(&self, name: &str, old_name: &str, sizes: Vec<String>) -> Entry<'a> {
        let facts = self.signature.plan.op.features.ops;
        let (count, sizes) = (sizes.len(), sizes.join(", "));
        let value = match facts.dense_group_sizes {
            true => format!("Base.Int32[{sizes}]"),
            false => format!(
                "Base.parse(Attribute, \"dense<$(Base.Int[{sizes}])> : vector<{count}xi32>\")"
            ),
        };
        Entry::always(named_attribute(if facts.camel_case_sizes { name } else { old_name }, &value))
    }

    /// An expression for each result's type, if the op can infer them but MLIR cannot be asked.
    fn derived_types(&self, w: &mut Writer) -> Option<Vec<String>> {
        let Signature { plan, operands, .. } = self.signature;
        let derivation = plan.derivation.as_ref();
        let mut ty = match derivation.filter(|_| plan.result_types == ResultTypes::Binding)? {
            Derivation::Operands(copied) => {
                let type_of = |&at: &usize| format!("IR.type({})", operands[at].name);
                return Some(copied.iter().map(type_of).collect());
            }
            Derivation::FirstAttribute => self.type_of_first_attribute(),
            Derivation::AnyOperand => self.type_of_any_operand(),
        };
        let count = self.signature.results.len();
        if count > 1 && ty.len() > WIDTH {
            // Said once, and evaluated only for a type that is left out. No parameter has this name.
            w.line(format_args!("var\"#type\" = () -> {ty}"));
            ty = "var\"#type\"()".to_owned();
        }
        Some(vec![ty; count])
    }

    fn type_of_any_operand(&self) -> String {
        let Signature { plan, operands, .. } = self.signature;
        if let Some(fixed) = plan.operands.iter().position(|operand| operand.is_fixed()) {
            return format!("IR.type({})", operands[fixed].name);
        }
        let tests = operands.iter().map(|Parameter { name, slot, .. }| match slot.is_list {
            true => format!("(Base.isempty({name}) ? "),
            false => format!("({name} === nothing ? "),
        });
        let types = operands.iter().rev().map(|Parameter { name, slot, .. }| {
            format!(" : IR.type({name}{}))", if slot.is_list { "[1]" } else { "" })
        });
        tests.chain([self.failure("operand")]).chain(types).collect()
    }

    fn type_of_first_attribute(&self) -> String {
        let failure = self.failure("attribute");
        let Some(Parameter { name, slot, .. }) = self.signature.attributes.first() else {
            return failure;
        };
        let attribute = format!("{name} isa Attribute ? {name} : Attribute({name})");
        let ty = format!("(let a = {attribute}; IR.istype(a) ? IR.Type(a) : IR.type(a) end)");
        if slot.is_optional { format!("({name} === nothing ? {failure} : {ty})") } else { ty }
    }

    fn failure(&self, source: &str) -> String {
        let name = self.signature.plan.op.name();
        let message = format!("{name} has no {source} to take its result type from");
        format!("Base.throw(Base.ArgumentError({}))", literal(&message))
    }
}

/// The call that names `value`, and makes an attribute of it if it is none yet.
fn named_attribute(name: &str, value: &str) -> String {
    format!("NamedAttribute({}, {value})", literal(name))
}

/// How many values the parameter holds.
fn size(Parameter { name, slot, .. }: &Parameter) -> String {
    match (slot.is_optional, slot.is_list) {
        (false, false) => "1".to_owned(),
        (false, true) => format!("Base.length({name})"),
        (true, false) => format!("{name} === nothing ? 0 : 1"),
        (true, true) => format!("{name} === nothing ? 0 : Base.length({name})"),
    }
}

/// The expression for a vector of `entries` in their order. If it takes more than a short
/// literal, the vector is first built in the variable `local`.
fn vector(w: &mut Writer, local: &str, ty: &str, entries: Vec<Entry>) -> String {
    let leading = entries.iter().take_while(|entry| entry.unless_nothing.is_none()).count();
    let (leading, rest) = entries.split_at(leading);
    let items = leading.iter().map(|entry| match entry.is_vector {
        true => format!("{}...", entry.value),
        false => entry.value.clone(),
    });
    let whole = format!("{ty}[{}]", Vec::from_iter(items.clone()).join(", "));
    if whole.len() + "        owned_regions=,".len() > WIDTH {
        w.block(format_args!("{local} = {ty}["), "]", |w| {
            items.for_each(|item| w.line(format_args!("{item},")));
        });
    } else if rest.is_empty() {
        return whole;
    } else {
        w.line(format_args!("{local} = {whole}"));
    }
    for Entry { value, is_vector, unless_nothing } in rest {
        let add = if *is_vector { "append!" } else { "push!" };
        match unless_nothing {
            Some(name) => {
                w.line(format_args!("{name} === nothing || Base.{add}({local}, {value})"))
            }
            None => w.line(format_args!("Base.{add}({local}, {value})")),
        }
    }
    local.to_owned()
}
