//! The names of an op's parts, and the parameters of its constructor.

use super::hints;
use super::names::member_scope;
use super::text::{literal, write_list};
use crate::generate::binding::text::Constructors;
use crate::generate::binding::{Plan, ResultTypes, Slot};
use crate::generate::writer::Writer;
use crate::ods::{AttrConstraint, Op, Part, one_line};
use crate::order::Order;

/// A name serves both the parameter and the property. Each list matches that of the plan.
pub(super) struct Signature<'m, 'r> {
    pub plan: Plan<'m, 'r>,
    pub operands: Vec<String>,
    pub results: Vec<String>,
    attributes: Vec<String>,
    pub regions: Vec<String>,
    pub successors: Vec<String>,
    /// The parameter that says how many regions the last group has, if that is a list.
    pub region_count: Option<String>,
    /// The required ones first.
    pub parameters: Vec<Parameter>,
}

pub(super) struct Parameter {
    pub name: String,
    hint: String,
    /// Whether it is a keyword that defaults to `None`.
    is_optional: bool,
    about: String,
}

impl<'m, 'r> Signature<'m, 'r> {
    pub fn new(op: &'m Op<'r>, constructors: &Constructors) -> Self {
        let plan = Plan::new(op);
        let parts = Vec::from_iter(
            ((0..plan.results.len()).map(Part::Result))
                .chain(op.argument_parts().map(|(part, _)| part))
                .chain((0..plan.successors.len()).map(Part::Successor))
                .chain((0..plan.regions.len()).map(Part::Region)),
        );
        // Names that the user wrote are served before those that are made up.
        let mut scope = member_scope();
        let written = parts.iter().map(|&part| op.part_name(part)).filter(|it| !it.is_empty());
        let mut written = scope.claim_all(&Vec::from_iter(written)).into_iter();

        let [mut operands, mut results, mut attributes, mut regions, mut successors] =
            [const { Vec::new() }; 5];
        let mut parameters = Vec::new();
        for (position, &part) in parts.iter().enumerate() {
            let name = match op.part_name(part) {
                "" => scope.claim(&stand_in_name(op, part, position)),
                _ => written.next().unwrap_or_default(),
            };
            parameters.extend(parameter(&plan, part, &name, constructors));
            match part {
                Part::Operand(_) => operands.push(name),
                Part::Result(_) => results.push(name),
                Part::Attribute(_) => attributes.push(name),
                Part::Region(_) => regions.push(name),
                Part::Successor(_) => successors.push(name),
                Part::Property(_) => {}
            }
        }
        let region_count = plan.regions.last().filter(|group| group.is_list).map(|group| {
            let mut wanted = format!("num_{}", group.name);
            wanted.get_mut(4..5).into_iter().for_each(str::make_ascii_lowercase);
            let name = scope.claim_all(&[wanted]).concat();
            let about = format!("how many regions `{}` has", group.name);
            parameters.push(Parameter::required(&name, "builtins.int".into(), about));
            name
        });
        parameters.order_by_key(|parameter| parameter.is_optional);
        Signature {
            plan,
            operands,
            results,
            attributes,
            regions,
            successors,
            region_count,
            parameters,
        }
    }

    /// Each attribute's name in Python, with its slot and its constraint.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &Slot<'r>, AttrConstraint<'r>)> {
        let all = self.attributes.iter().zip(&self.plan.attributes).zip(&self.plan.constraints);
        all.map(|((name, slot), &constraint)| (name.as_str(), slot, constraint))
    }

    /// A result whose type is `None` only if the caller leaves all of them to MLIR, although
    /// they are positional.
    pub fn omitted_result(&self) -> Option<&str> {
        let results = self.plan.results.iter().zip(&self.results);
        let required =
            results.filter(|(slot, _)| !slot.is_optional).map(|(_, name)| &**name).next();
        required.filter(|_| self.plan.result_types == ResultTypes::CallerOrMlir)
    }

    /// The keywords that follow the op's own parameters, each with its hint.
    pub fn trailing(&self) -> &'static [(&'static str, &'static str)] {
        const ALL: &[(&str, &str)] = &[
            ("results", "builtins.list[_ods_ir.Type]"),
            ("loc", "_ods_ir.Location"),
            ("ip", "_ods_ir.InsertionPoint | builtins.bool"),
        ];
        &ALL[usize::from(!self.plan.infers())..]
    }

    /// Opens a function whose parameters have these names. A method has `self` before them.
    pub fn write(&self, w: &mut Writer, function: &str, names: &[&str], returns: &str) {
        if self.omitted_result().is_some() {
            let results =
                Vec::from_iter(names.iter().take(self.results.len()).map(|it| literal(it)));
            write_list(w, "@_ods_may_omit(", &results, ")");
        }
        let own =
            self.parameters.iter().zip(names).map(|(Parameter { hint, is_optional, .. }, name)| {
                format!("{name}: {hint}{}", if *is_optional { " = None" } else { "" })
            });
        let trailing =
            self.trailing().iter().map(|(name, hint)| format!("{name}: {hint} | None = None"));
        let mut all = Vec::from_iter(own.chain(trailing));
        all.insert(self.parameters.partition_point(|it| !it.is_optional), "*".to_owned());
        if function == "__init__" {
            all.insert(0, "self".to_owned());
        }
        write_list(w, &format!("def {function}("), &all, format_args!(") -> {returns}:"));
    }

    /// The end of the docstring of a function whose parameters have these names.
    pub fn documentation(&self, names: &[&str]) -> String {
        let mut text = String::new();
        if self.omitted_result().is_some() {
            text += "If all result types are left out, MLIR is asked to infer them.\n\n";
        }
        if !names.is_empty() || self.plan.infers() {
            text += "Args:\n";
        }
        for (parameter, name) in self.parameters.iter().zip(names) {
            text.extend(["    ", name, ": ", &parameter.about, "\n"]);
        }
        if self.plan.infers() {
            text += "    results: the result types, which are inferred if left out\n";
        }
        text
    }
}

impl Parameter {
    fn required(name: &str, hint: String, about: String) -> Self {
        Parameter { name: name.to_owned(), hint, is_optional: false, about }
    }
}

fn parameter(
    plan: &Plan,
    part: Part,
    name: &str,
    constructors: &Constructors,
) -> Option<Parameter> {
    let maker = constructors.for_part(plan, part);
    let of_slot = |slot: Slot, kind: &str, one: &str, many: &str| {
        let (mut hint, mut kind) =
            (if slot.is_list { many } else { one }.to_owned(), kind.to_owned());
        // Only by name, since a project need not generate the module that has the function.
        if let Some(maker) = maker {
            hint = format!("_ods_hints.Annotated[{hint}, \"from {maker}()\"]");
            kind += &format!(", made by `{maker}` of the attribute bindings");
        }
        let hint = format!("{hint}{}", if slot.is_optional { " | None" } else { "" });
        let colon = if slot.summary.is_empty() { "" } else { ": " };
        let about = format!("{kind}{colon}{}", one_line(slot.summary));
        Parameter { is_optional: slot.is_optional, name: name.to_owned(), hint, about }
    };
    Some(match part {
        Part::Region(_) => return None,
        Part::Result(_) if plan.infers() => return None,
        Part::Result(at) => {
            let (one, many) = ("_ods_ir.Type", "_ods_Sequence[_ods_ir.Type]");
            let given = of_slot(plan.results[at], "result type", one, many);
            Parameter { is_optional: false, ..given }
        }
        Part::Operand(at) => of_slot(plan.operands[at], "operand", "_ods_Operand", "_ods_Operands"),
        Part::Attribute(at) => {
            let constraint = plan.constraints[at];
            let hint = hints::attribute_argument(constraint);
            let cases = constraint.enumeration().map(|it| format!(", see `{}`", it.name()));
            let kind = format!("attribute{}", cases.unwrap_or_default());
            of_slot(plan.attributes[at], &kind, &hint, "")
        }
        Part::Successor(at) => {
            let (one, many) = ("_ods_ir.Block", "_ods_Sequence[_ods_ir.Block]");
            of_slot(plan.successors[at], "successor", one, many)
        }
        Part::Property(_) => {
            let about = "ignored, since MLIR's Python API cannot set a property";
            Parameter::required(name, "builtins.object".into(), about.into())
        }
    })
}

/// `position` counts the results and then the arguments.
fn stand_in_name(op: &Op, part: Part, position: usize) -> String {
    match part {
        Part::Result(_) if op.results().len() == 1 => "result".to_owned(),
        Part::Result(at) => format!("_gen_res_{at}"),
        Part::Successor(at) => format!("_gen_successor_{at}"),
        Part::Region(at) => format!("_gen_region_{at}"),
        _ => format!("_gen_arg_{}", position - op.results().len()),
    }
}
