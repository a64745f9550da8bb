//! Explains why an op's result types can be inferred, or why they cannot.

use std::iter::successors;

use super::deduce::{blocking_operand, rules};
use super::{INTERFACE, INTERFACE_DEF, INTERFACE_FILE};
use crate::ods::op::read;
use crate::ods::text::naming::label;
use crate::ods::text::prose::one_line;
use crate::ods::{Argument, Features, Op, Origin, Part, Rule, TypeSource};
use crate::records::Record;
use crate::source::Location;

const BY_HAND: &str =
    "list DeclareOpInterfaceMethods<InferTypeOpInterface> and write inferReturnTypes";

/// A place as `GPUOps.td:156`, which reads the same wherever the files lie.
pub(crate) fn short_place(location: &Location) -> String {
    let file = location.path().file_name().unwrap_or_default();
    format!("{}:{}", file.display(), location.line())
}

impl Op<'_> {
    /// Why the result types can be inferred, one reason a line. If they cannot, what blocks
    /// it, and then what would change that.
    pub fn explain_inference(&self) -> Vec<String> {
        let Some(rule) = self.inference.rule() else { return self.explain_refusal() };
        let mut lines: Vec<_> =
            (0..self.results.len()).filter_map(|index| self.explain_result(index)).collect();
        match rule {
            Rule::SameOperandsAndResultType | Rule::FirstAttrDerivedResultType => {
                // These rules are named after their traits.
                lines.push(format!("the op has {rule:?} and no variadic or optional result"));
                lines.push(self.explain_interface());
            }
            Rule::ImpliedInterface | Rule::ListedInterface => {
                lines.extend([self.explain_interface(), "the op has no regions".to_owned()]);
            }
        }
        lines
    }

    fn explain_result(&self, index: usize) -> Option<String> {
        let (sentence, code) = self.result_source(index)?;
        Some(code.map_or(sentence.clone(), |code| format!("{sentence}: {}", one_line(code))))
    }

    /// Where the type of the result at `index` comes from, if that is known, and the C++ for it.
    pub(crate) fn result_source(&self, index: usize) -> Option<(String, Option<&str>)> {
        let tied = |source: String, transform: Option<&str>, by: Record| {
            // The arguments of a trait repeat what the line says.
            let by = by.direct_superclasses().next().filter(|_| by.is_anonymous()).unwrap_or(by);
            let verb = if transform.is_some() { "follows from" } else { "has" };
            format!("{verb} the type of {source}, by {}", by.name())
        };
        let (how, code) = match self.inference.sources()[index]? {
            TypeSource::Buildable(call) => {
                let constraint = self.results[index].constraint.as_written();
                (format!("is {constraint}, which is buildable"), Some(call))
            }
            TypeSource::Argument { index, transform, by } => {
                (tied(self.argument_label(index), transform, by), transform)
            }
            TypeSource::Result { index, transform, by } => {
                (tied(self.result_label(index), transform, by), transform)
            }
            TypeSource::FirstAttribute => {
                (format!("takes its type from attribute `{}`", self.attributes.first()?.name), None)
            }
            TypeSource::Method => {
                ("gets its type from the hand-written inferReturnTypes".to_owned(), None)
            }
        };
        Some((format!("{} {how}", self.result_label(index)), code))
    }

    fn result_label(&self, index: usize) -> String {
        self.label(Part::Result(index))
    }

    fn argument_label(&self, index: usize) -> String {
        let argument = &self.arguments[index];
        // Only an operand can lack a name, and only then is it worth counting those before it.
        let before = if argument.name().is_empty() { &self.arguments[..index] } else { &[] };
        let position = before.iter().filter(|it| matches!(it, Argument::Operand(_))).count();
        format!("{} {}", argument.kind(), label(position, argument.name()))
    }

    /// How the op has the interface, or what its absence means.
    fn explain_interface(&self) -> String {
        let Some(found) = self.traits.iter().find(|found| found.cpp_name() == Some(INTERFACE))
        else {
            return format!("the op lacks {INTERFACE_DEF}, so a binding must work the types out");
        };
        let has = match found.origin() {
            Origin::Implied => {
                let place = self.place_of(found.record());
                return format!(
                    "{INTERFACE_DEF} is defined ({place}), so the op gets it implicitly"
                );
            }
            Origin::Listed => format!("the op lists {}", found.record().as_written()),
            Origin::List(list) => format!("the op has {INTERFACE_DEF} from {}", list.as_written()),
            Origin::Base(of) => format!("the op has {INTERFACE_DEF} as a base of {}", of.name()),
        };
        if self.inference.result_types_known() {
            format!("{has}, and ODS implements it because it knows every type")
        } else {
            has
        }
    }

    /// The include in the op's own file that leads to `record`, or else the one in the input.
    fn place_of(&self, record: Record) -> String {
        let (defined, own) = (record.location(), self.record.location());
        let includes = || successors(defined.included_at(), |include| include.included_at());
        match includes().find(|include| include.path() == own.path()).or_else(|| includes().last())
        {
            Some(include) => format!("included at {}", short_place(include)),
            None => format!("at {}", short_place(&defined)),
        }
    }

    fn explain_refusal(&self) -> Vec<String> {
        if self.results.is_empty() {
            return vec!["the op has no results".to_owned()];
        }
        let (mut lines, mut open) = (Vec::new(), Vec::new());
        if self.inference.has_interface() {
            lines.push(self.explain_interface());
        } else {
            for (index, result) in self.results.iter().enumerate() {
                let known = self.explain_result(index).filter(|_| !result.arity.is_variable());
                lines.push(known.unwrap_or_else(|| {
                    open.push(index);
                    self.explain_open_result(index)
                }));
            }
        }
        let blocking = blocking_operand(self);
        let blocking = blocking.filter(|_| !self.inference.has_interface());
        lines.extend(blocking.map(|index| {
            let operand = label(index, self.operands[index].name);
            format!("operand {operand} is variadic, which stops this release from inferring")
        }));
        let lacks_definition = self.record.records().def(INTERFACE_DEF).is_none();
        if lacks_definition {
            lines.push(format!("{INTERFACE_DEF} is not defined, so no op gets it implicitly"));
        }
        // Regions and the lack of arguments are what the op is, so there is nothing to advise.
        if let Some(region) = self.regions.first() {
            let region = label(0, region.name);
            lines.push(format!(
                "the op has region {region}, and bindings infer only without regions"
            ));
        } else if !open.is_empty() && self.arguments.is_empty() {
            lines.push("the op has no arguments that a type could follow from".to_owned());
        } else {
            lines.extend(self.first_release_that_infers());
            lines.extend(self.remedy(&open, lacks_definition, blocking.is_some()));
        }
        lines
    }

    fn explain_open_result(&self, index: usize) -> String {
        let result = self.results[index];
        let why = match result.arity.is_variable() {
            true => "so the number of results is not fixed",
            false => "which is neither buildable nor tied to a known type",
        };
        format!("{} is {}, {why}", self.result_label(index), result.constraint.as_written())
    }

    /// What would make the op infer the `open` results. Whether the arguments decide them is the
    /// author's knowledge: those of a cast or a call do not.
    fn remedy(&self, open: &[usize], lacks_definition: bool, is_blocked: bool) -> Option<String> {
        let include = lacks_definition.then(|| format!("include \"{INTERFACE_FILE}\""));
        if open.is_empty() {
            let steps = include.into_iter().chain(is_blocked.then(|| BY_HAND.to_owned()));
            let steps = steps.collect::<Vec<_>>().join("; and ");
            return (!steps.is_empty()).then(|| format!("to change that: {steps}"));
        }
        let names: Vec<_> = open.iter().map(|&at| label(at, self.results[at].name)).collect();
        let names = names.join(", ");
        let is_variable = |&index: &usize| self.results[index].arity.is_variable();
        let how = if is_blocked || open.iter().any(is_variable) {
            BY_HAND.to_owned()
        } else {
            let is_named = open.iter().all(|&index| !self.results[index].name.is_empty());
            let tie = if is_named { "tie" } else { "name and tie" };
            let them = if open.len() == 1 { "it" } else { "each" };
            format!("{tie} {them} to an argument (AllTypesMatch, TypesMatchWith), or {BY_HAND}")
        };
        let include = include.map_or(String::new(), |include| include + "; and ");
        Some(format!("if the arguments decide {names}: {include}{how}"))
    }

    fn first_release_that_infers(&self) -> Option<String> {
        let current = self.features.release();
        let infers = |&features: &Features| {
            rules(features) != rules(self.features)
                && read::read(self.record, features).is_ok_and(|op| op.inference.can_infer())
        };
        let later = self.features.later().find(infers)?.release();
        Some(format!(
            "these are the rules of MLIR {current}; those of MLIR {later} infer the types"
        ))
    }
}
