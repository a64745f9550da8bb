//! Inference's verdict on an op, in words.

use std::iter::successors;

use super::builder::label;
use super::inference::{
    INTERFACE, INTERFACE_DEF, INTERFACE_FILE, TRANSFORMS_SINCE, blocking_operand,
};
use super::{Argument, Op, Origin, Rule, TypeSource, read_op};
use crate::{Location, Record};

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
                let name = if rule == Rule::SameOperandsAndResultType {
                    "SameOperandsAndResultType"
                } else {
                    "FirstAttrDerivedResultType"
                };
                lines.push(format!("the op has {name} and no variadic or optional result"));
                lines.push(self.explain_interface());
            }
            Rule::ImpliedInterface | Rule::ListedInterface => {
                lines.extend([self.explain_interface(), "the op has no regions".to_owned()]);
            }
        }
        lines
    }

    /// Where the type of the result at `index` comes from, if that is known.
    pub(crate) fn explain_result(&self, index: usize) -> Option<String> {
        let tied = |source: String, transform: Option<&str>, by: Record| {
            // The arguments of a trait repeat what the line says.
            let by = by.direct_superclasses().next().filter(|_| by.is_anonymous()).unwrap_or(by);
            match transform.map(one_line) {
                None => format!("has the type of {source}, by {}", by.name()),
                Some(code) => {
                    format!("follows from the type of {source}, by {}: {code}", by.name())
                }
            }
        };
        let how = match self.inference.sources()[index]? {
            TypeSource::Buildable(call) => {
                let constraint = self.results[index].constraint.as_written();
                format!("is {constraint}, which is buildable: {}", one_line(call))
            }
            TypeSource::Argument { index, transform, by } => {
                tied(self.argument_label(index), transform, by)
            }
            TypeSource::Result { index, transform, by } => {
                tied(self.result_label(index), transform, by)
            }
            TypeSource::FirstAttribute => {
                format!("takes its type from attribute `{}`", self.attributes.first()?.name)
            }
            TypeSource::Method => "gets its type from the hand-written inferReturnTypes".to_owned(),
        };
        Some(format!("{} {how}", self.result_label(index)))
    }

    fn result_label(&self, index: usize) -> String {
        format!("result {}", label(index, self.results[index].name))
    }

    fn argument_label(&self, index: usize) -> String {
        let is_operand = |argument: &&Argument| matches!(argument, Argument::Operand(_));
        let position = self.arguments[..index].iter().filter(is_operand).count();
        let argument = &self.arguments[index];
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
        let (mut lines, mut remedies) = (Vec::new(), Vec::new());
        if self.record.records().def(INTERFACE_DEF).is_none() {
            remedies.push(format!("include \"{INTERFACE_FILE}\""));
        }
        let lacks_definition = !remedies.is_empty();
        if self.inference.has_interface() {
            lines.push(self.explain_interface());
        } else {
            remedies.extend(self.explain_results(&mut lines));
            lines.extend(blocking_operand(self, self.inference.version).map(|index| {
                let operand = label(index, self.operands[index].name);
                format!("operand {operand} is variadic, which stops this release from inferring")
            }));
        }
        if lacks_definition {
            lines.push(format!("{INTERFACE_DEF} is not defined, so no op gets it implicitly"));
        }
        if let Some(region) = self.regions.first() {
            let region = label(0, region.name);
            lines.push(format!(
                "the op has region {region}, and bindings infer only without regions"
            ));
            remedies.push(match self.results.iter().any(|result| result.arity.is_variable()) {
                true => "remove the regions".to_owned(),
                false => "remove the regions, or use SameOperandsAndResultType".to_owned(),
            });
        }
        lines.extend(self.first_release_that_infers());
        if !remedies.is_empty() {
            lines.push(format!("to change that: {}", remedies.join("; and ")));
        }
        lines
    }

    /// Adds a line for each result, and gives the remedy for those that block inference.
    fn explain_results(&self, lines: &mut Vec<String>) -> Option<String> {
        let (mut has_variable, mut unknown) = (false, Vec::new());
        for (index, result) in self.results.iter().enumerate() {
            let is = format!("{} is {}", self.result_label(index), result.constraint.as_written());
            if result.arity.is_variable() {
                has_variable = true;
                lines.push(format!("{is}, so the number of results is not fixed"));
            } else {
                lines.push(self.explain_result(index).unwrap_or_else(|| {
                    unknown.push(label(index, result.name));
                    format!("{is}, which is neither buildable nor tied to a known type")
                }));
            }
        }
        if has_variable {
            return Some(BY_HAND.to_owned());
        }
        let unknown = Some(unknown.join(", ")).filter(|names| !names.is_empty())?;
        Some(format!("tie {unknown} to an argument (AllTypesMatch, TypesMatchWith), or {BY_HAND}"))
    }

    fn first_release_that_infers(&self) -> Option<String> {
        let current = self.inference.version;
        let infers = |&version: &u32| {
            read_op::read(self.record, version).is_ok_and(|op| op.inference.can_infer())
        };
        let later = (current..=TRANSFORMS_SINCE).skip(1).find(infers)?;
        Some(format!(
            "these are the rules of MLIR {current}; those of MLIR {later} infer the types"
        ))
    }
}

fn one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}
