//! The parameters of an op's function.

use super::names::function_scope;
use super::text::list;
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
    pub is_vector: bool,
    /// Whether it defaults to `nothing`.
    pub is_optional: bool,
    /// What it is for, or else what it must satisfy.
    pub summary: &'r str,
}

impl<'m, 'r> Signature<'m, 'r> {
    pub fn new(op: &'m Op<'r>, name: String) -> Self {
        let plan = Plan::new(op);
        let mut signature = Signature {
            name,
            alias: None,
            operands: parameters(&plan.operands, "operand", Some("Value")),
            results: parameters(&plan.results, "result", Some("IR.Type")),
            attributes: parameters(&plan.attributes, "attribute", None),
            regions: parameters(&plan.regions, "region", Some("Region")),
            successors: parameters(&plan.successors, "successor", Some("Block")),
            plan,
        };
        if signature.plan.infers() {
            signature.results.iter_mut().for_each(|result| result.is_optional = true);
        }
        signature.make_names_valid();
        signature
    }

    fn make_names_valid(&mut self) {
        let wanted: Vec<_> = self.parameters().map(|parameter| &parameter.name).collect();
        let names = function_scope().claim_all(&wanted);
        let Signature { operands, results, attributes, regions, successors, .. } = self;
        let all = [operands, results, attributes, regions, successors].into_iter().flatten();
        all.zip(names).for_each(|(parameter, name)| parameter.name = name);
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Parameter<'r>> {
        [&self.operands, &self.results, &self.attributes, &self.regions, &self.successors]
            .into_iter()
            .flatten()
    }

    /// Writes the line that opens the function.
    pub fn write(&self, w: &mut Writer) {
        let declarations: Vec<_> = self.parameters().map(Parameter::declaration).collect();
        // The first optional operand is the last positional parameter.
        let first_optional = self.operands.iter().position(|operand| operand.is_optional);
        let count = first_optional.map_or(self.operands.len(), |index| index + 1);
        let (positional, keywords) = declarations.split_at(count);
        let keywords = keywords.iter().map(String::as_str).chain(["location=Location()"]);

        let name = &self.name;
        let line = format!("function {name}({}; {})", list(positional), list(keywords.clone()));
        if line.len() <= WIDTH {
            return w.line(line);
        }
        let open = if positional.is_empty() { "(;" } else { "(" };
        w.block(format_args!("function {name}{open}"), ")", |w| {
            for (index, declaration) in positional.iter().enumerate() {
                w.line(format_args!("{declaration}{}", if index + 1 == count { ';' } else { ',' }));
            }
            keywords.for_each(|declaration| w.line(format_args!("{declaration},")));
        });
    }
}

fn parameters<'r>(slots: &[Slot<'r>], kind: &str, ty: Option<&'static str>) -> Vec<Parameter<'r>> {
    let parameter = |(index, &Slot { name, is_list, is_optional, summary })| {
        let name = if str::is_empty(name) { format!("{kind}_{index}") } else { name.to_owned() };
        Parameter { name, ty, is_vector: is_list, is_optional, summary }
    };
    slots.iter().enumerate().map(parameter).collect()
}

impl Parameter<'_> {
    fn declaration(&self) -> String {
        let name = &self.name;
        let ty =
            self.ty.map(|ty| if self.is_vector { format!("Vector{{{ty}}}") } else { ty.into() });
        match (ty, self.is_optional) {
            (None, false) => name.clone(),
            (None, true) => format!("{name}=nothing"),
            (Some(ty), false) => format!("{name}::{ty}"),
            // The type is on the default, as in both hosts, whose callers pass whatever converts.
            (Some(ty), true) => format!("{name}=nothing::Union{{Nothing,{ty}}}"),
        }
    }
}
