//! Names for the parameters of builders that collide with nothing in the generated code.

use rustc_hash::FxHashSet;

use crate::generate::cpp::{Param, substitute};
use crate::ods::check::validity::identifier::fault;
use crate::ods::text::naming::unqualified_words;
use crate::ods::{Argument, Op, Parameter, Part};

/// The parameters of the builders that take an op's parts one by one.
pub(super) struct ParameterNames {
    pub operands: Vec<String>,
    /// Those of the attributes that are not derived.
    pub attributes: Vec<String>,
    pub properties: Vec<String>,
    pub results: Vec<String>,
    pub successors: Vec<String>,
    /// The length of the variadic region, if the op has one.
    pub region_count: Option<String>,
}

impl ParameterNames {
    pub fn new(op: &Op) -> Self {
        let types = op.arguments().iter().flat_map(|argument| match argument {
            Argument::Operand(_) => [""; 2],
            Argument::Attribute(it) => {
                [it.constraint().storage_type(), it.constraint().return_type().unwrap_or("")]
            }
            Argument::Property(it) => [it.constraint().interface_type(), ""],
        });
        let in_bodies = ["Properties", "int32_t", "odsAddInferredTypes", "odsStorage"];
        let mut scope = Scope::new(op, types.chain(in_bodies).chain(["resultTypes"]));
        let mut claim = |names: &mut dyn Iterator<Item = &str>, prefix| -> Vec<String> {
            names.enumerate().map(|(at, name)| scope.claim(name_or(name, prefix, at))).collect()
        };
        let variadic_region = op.regions().last().filter(|region| region.arity().is_variadic());
        ParameterNames {
            operands: claim(&mut op.operands().iter().map(|it| it.name()), "odsArg_"),
            attributes: claim(&mut op.stored_attributes().iter().map(|it| it.name()), ""),
            properties: claim(&mut op.properties().iter().map(|it| it.name()), ""),
            results: claim(&mut op.results().iter().map(|it| it.name()), "resultType"),
            successors: claim(&mut op.successors().iter().map(|it| it.name()), "odsSuccessor"),
            region_count: variadic_region.map(|it| scope.claim(format!("{}Count", it.name()))),
        }
    }

    pub fn spell(&self, parameters: &[Parameter]) -> Vec<Param> {
        let spell = |(index, given): (usize, &Parameter)| {
            let name = match given.part {
                Some(Part::Operand(at)) => self.operands.get(at),
                Some(Part::Attribute(at)) => self.attributes.get(at),
                Some(Part::Property(at)) => self.properties.get(at),
                Some(Part::Result(at)) => self.results.get(at),
                Some(Part::Successor(at)) => self.successors.get(at),
                Some(Part::Region(_)) => self.region_count.as_ref(),
                None => None,
            };
            let name = name.cloned().unwrap_or_else(|| name_or(given.name, "odsArg", index));
            let default = given.default_value.map(|code| match given.part {
                Some(Part::Attribute(_)) => substitute(code, &[]),
                _ => code.to_owned(),
            });
            Param { default, ..Param::new(given.cpp_type, name) }
        };
        parameters.iter().enumerate().map(spell).collect()
    }
}

/// A custom builder's parameters, as its `create` methods take them.
pub(super) fn for_create(op: &Op, of_build: &[Param]) -> Vec<Param> {
    let mut scope = Scope::new(op, of_build.iter().map(|param| param.ty.as_str()));
    of_build.iter().map(|it| Param { name: scope.claim(it.name.clone()), ..it.clone() }).collect()
}

fn name_or(name: &str, prefix: &str, index: usize) -> String {
    if name.is_empty() { format!("{prefix}{index}") } else { name.to_owned() }
}

/// The names that one function has a use for.
struct Scope<'a> {
    words: FxHashSet<&'a str>,
    claimed: FxHashSet<String>,
}

impl<'a> Scope<'a> {
    /// No parameter may hide a word of `code`.
    fn new(op: &Op<'a>, code: impl Iterator<Item = &'a str>) -> Self {
        let in_all = [op.cpp_class(), "odsBuilder", "odsLocation", "odsState"];
        let words = code.flat_map(unqualified_words).chain(in_all).collect();
        Scope { words, claimed: FxHashSet::from_iter([super::subject::table_name(op)]) }
    }

    /// `name`, with as many underscores as make it free.
    fn claim(&mut self, mut name: String) -> String {
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            name.insert(0, '_');
        } else if fault(&name).is_some() {
            name.push('_');
        }
        while self.words.contains(name.as_str()) || !self.claimed.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}
