//! The parameters of an op's function.

use super::names::function_scope;
use crate::generate::binding::{Plan, Slot};
use crate::generate::writer::Writer;
use crate::ods::Op;

/// The width beyond which a list gets a line for each item.
pub(super) const WIDTH: usize = 92;

pub(super) struct Signature<'m, 'r> {
    pub plan: Plan<'m, 'r>,
    pub name: String,
    /// A second name of the function, which MLIR.jl does not forward.
    pub alias: Option<String>,
    pub operands: Vec<Parameter<'r>>,
    pub results: Vec<Parameter<'r>>,
    pub attributes: Vec<Parameter<'r>>,
    pub regions: Vec<Parameter<'r>>,
    pub successors: Vec<Parameter<'r>>,
}

pub(super) struct Parameter<'r> {
    pub name: String,
    /// The Julia type of one value. An attribute has none, since the host converts any value.
    ty: Option<&'static str>,
    /// If it is optional, it defaults to `nothing`. A result type that can be inferred is too.
    pub slot: Slot<'r>,
}

impl<'m, 'r> Signature<'m, 'r> {
    pub fn new(op: &'m Op<'r>, name: String) -> Self {
        let plan = Plan::new(op);
        let groups = [
            (&plan.operands, "operand", Some("Value")),
            (&plan.results, "result", Some("IR.Type")),
            (&plan.attributes, "attribute", None),
            (&plan.regions, "region", Some("Region")),
            (&plan.successors, "successor", Some("Block")),
        ];
        let mut groups = groups.map(|(slots, kind, ty)| parameters(slots, kind, ty));
        let wanted = Vec::from_iter(groups.iter().flatten().map(|parameter| &parameter.name));
        let valid = function_scope().claim_all(&wanted);
        groups.iter_mut().flatten().zip(valid).for_each(|(parameter, name)| parameter.name = name);
        let [operands, mut results, attributes, regions, successors] = groups;
        results.iter_mut().for_each(|result| result.slot.is_optional |= plan.infers());
        Signature { plan, name, alias: None, operands, results, attributes, regions, successors }
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Parameter<'r>> {
        [&self.operands, &self.results, &self.attributes, &self.regions, &self.successors]
            .into_iter()
            .flatten()
    }

    /// Writes the line that opens the function.
    pub fn write(&self, w: &mut Writer) {
        let mut declarations: Vec<_> = self.parameters().map(Parameter::declaration).collect();
        declarations.push("location=Location()".to_owned());
        // The first optional operand is the last positional parameter.
        let first_optional = self.operands.iter().position(|operand| operand.slot.is_optional);
        let count = first_optional.map_or(self.operands.len(), |index| index + 1);
        let (positional, keywords) = declarations.split_at(count);

        let name = &self.name;
        let line = format!("function {name}({}; {})", positional.join(", "), keywords.join(", "));
        if line.len() <= WIDTH {
            return w.line(line);
        }
        let open = if positional.is_empty() { "(;" } else { "(" };
        w.block(format_args!("function {name}{open}"), ")", |w| {
            for (index, declaration) in positional.iter().enumerate() {
                w.line(format_args!("{declaration}{}", if index + 1 == count { ';' } else { ',' }));
            }
            keywords.iter().for_each(|declaration| w.line(format_args!("{declaration},")));
        });
    }
}

fn parameters<'r>(slots: &[Slot<'r>], kind: &str, ty: Option<&'static str>) -> Vec<Parameter<'r>> {
    let parameter = |(index, &slot): (usize, &Slot<'r>)| {
        let name = if slot.name.is_empty() { format!("{kind}_{index}") } else { slot.name.into() };
        Parameter { name, ty, slot }
    };
    slots.iter().enumerate().map(parameter).collect()
}

impl Parameter<'_> {
    fn declaration(&self) -> String {
        let Parameter { name, ty, slot } = self;
        let ty = ty.map(|ty| if slot.is_list { format!("Vector{{{ty}}}") } else { ty.into() });
        match (ty, slot.is_optional) {
            (None, false) => name.clone(),
            (None, true) => format!("{name}=nothing"),
            (Some(ty), false) => format!("{name}::{ty}"),
            // The type is on the default, as in both hosts, whose callers pass whatever converts.
            (Some(ty), true) => format!("{name}=nothing::Union{{Nothing,{ty}}}"),
        }
    }
}
