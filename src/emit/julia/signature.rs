//! The parameters of an op's function.

use super::names::Scope;
use super::text::list;
use crate::emit::writer::Writer;
use crate::ods::{Arity, Attribute, Named, Op};

/// The width beyond which a list gets a line for each item.
pub(super) const WIDTH: usize = 92;

pub(super) struct Signature<'m, 'r> {
    pub op: &'m Op<'r>,
    pub name: String,
    /// A second name of the function, which MLIR.jl does not forward.
    pub alias: Option<String>,
    pub operands: Vec<Parameter<'r>>,
    pub results: Vec<Parameter<'r>>,
    /// One for each of [`stored_attributes`].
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

/// The attributes that a caller gives, which are all but the derived ones.
pub(super) fn stored_attributes<'m, 'r>(op: &'m Op<'r>) -> impl Iterator<Item = &'m Attribute<'r>> {
    op.attributes().iter().filter(|attribute| !attribute.constraint().is_derived())
}

impl<'m, 'r> Signature<'m, 'r> {
    pub fn new(op: &'m Op<'r>, name: String) -> Self {
        let attributes = stored_attributes(op).map(|attribute| {
            let constraint = attribute.constraint();
            let is_optional = constraint.is_optional() || constraint.default_value().is_some();
            Parameter { is_optional, ..Parameter::new(attribute, None, constraint.summary()) }
        });
        let mut signature = Signature {
            op,
            name,
            alias: None,
            operands: parameters(op.operands(), "operand", "Value", |it| it.summary()),
            results: parameters(op.results(), "result", "IR.Type", |it| it.summary()),
            attributes: attributes.collect(),
            regions: parameters(op.regions(), "region", "Region", |it| it.summary()),
            successors: parameters(op.successors(), "successor", "Block", |it| it.summary()),
        };
        if op.inference().can_infer() {
            signature.results.iter_mut().for_each(|result| result.is_optional = true);
        }
        signature.make_names_valid();
        signature
    }

    fn make_names_valid(&mut self) {
        let wanted: Vec<_> = self.parameters().map(|parameter| &parameter.name).collect();
        let names = Scope::of_function().claim_all(&wanted);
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

fn parameters<'r, C: Copy>(
    parts: &[Named<'r, C>],
    kind: &str,
    ty: &'static str,
    summary: impl Fn(C) -> &'r str,
) -> Vec<Parameter<'r>> {
    let parameter = |(index, part): (usize, &Named<'r, C>)| {
        let mut parameter = Parameter::new(part, Some(ty), summary(part.constraint()));
        if parameter.name.is_empty() {
            parameter.name = format!("{kind}_{index}");
        }
        parameter
    };
    parts.iter().enumerate().map(parameter).collect()
}

impl<'r> Parameter<'r> {
    fn new<C: Copy>(part: &Named<'r, C>, ty: Option<&'static str>, constraint: &'r str) -> Self {
        Parameter {
            name: part.name().to_owned(),
            ty,
            is_vector: part.arity().is_variadic(),
            is_optional: part.arity() == Arity::Optional,
            summary: if part.summary().is_empty() { constraint } else { part.summary() },
        }
    }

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
