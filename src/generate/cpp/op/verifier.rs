//! The verifiers of an op and of its adaptor.

use rustc_hash::FxHashMap;

use super::constraints::{is_true, streamed};
use super::members::Members;
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject, Values};
use super::values::{splitter, start};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::substitute::substitute_with;
use crate::generate::cpp::{Method, OP_CONTEXT, getter, literal, predicate_trait};
use crate::generate::writer::Writer;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::{Arity, Attribute, Constraint, Named, Part, Trait};

/// Whose `verify` is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Host {
    Op,
    Adaptor,
}

pub(super) fn add(subject: &Subject, members: &mut Members) -> Result<(), Diagnostic> {
    let mut outcome = Ok(());
    members.define(Method::new(LOGICAL_RESULT, "verifyInvariantsImpl").never_inlined(), |w| {
        outcome = Verifier::new(subject, Host::Op).write(w);
    });
    let all = if subject.op.hooks().verifier {
        "::mlir::success(verifyInvariantsImpl().succeeded() && ::mlir::succeeded(verify()))"
    } else {
        "verifyInvariantsImpl()"
    };
    members.define_as(Method::new(LOGICAL_RESULT, "verifyInvariants"), all);
    outcome
}

pub(super) fn add_to_adaptor(subject: &Subject, members: &mut Members) -> Result<(), Diagnostic> {
    let mut outcome = Ok(());
    let method = Method::new(LOGICAL_RESULT, "verify").param("::mlir::Location", "loc");
    members.define(method, |w| outcome = Verifier::new(subject, Host::Adaptor).write(w));
    outcome
}

struct Verifier<'v, 'a, 'r> {
    subject: &'v Subject<'a, 'r>,
    host: Host,
    parts: FxHashMap<&'r str, Part>,
}

impl<'v, 'a, 'r> Verifier<'v, 'a, 'r> {
    fn new(subject: &'v Subject<'a, 'r>, host: Host) -> Self {
        Verifier { subject, host, parts: subject.op.named_parts().collect() }
    }

    /// The steps are methods of `OpChecks` or `AdaptorChecks` in `helpers/op_verify.h`.
    fn write(&self, w: &mut Writer) -> Result<(), Diagnostic> {
        let Subject { op, helpers, operands, results, .. } = self.subject;
        let (class, arguments) = match self.host {
            Host::Op => ("OpChecks", "getOperation()".to_owned()),
            Host::Adaptor => ("AdaptorChecks", format!("{}, loc", literal(op.name()))),
        };
        w.line(format_args!("[[maybe_unused]] {helpers}::{class} odsChecks{{{arguments}}};"));
        Steps::write(w, |steps| {
            self.write_properties(steps)?;
            self.write_attributes(steps)?;
            if self.host == Host::Op {
                self.write_values(steps, operands, Part::Operand);
                self.write_values(steps, results, Part::Result);
                self.write_traits(steps)?;
                self.write_blocks(steps, "Region", op.regions(), Part::Region);
                self.write_blocks(steps, "Successor", op.successors(), Part::Successor);
                self.write_equal_sizes(steps);
            }
            steps.line(SUCCESS);
            Ok(())
        })
    }

    fn write_properties(&self, steps: &mut Steps) -> Result<(), Diagnostic> {
        for property in self.subject.op.properties() {
            let constraint = property.constraint();
            let Some(condition) = constraint.condition()?.filter(|code| self.can_test(code)) else {
                continue;
            };
            steps.block("", |steps| {
                let (ty, get) = (constraint.interface_type(), getter(property.name(), ""));
                steps.line(format_args!("[[maybe_unused]] {ty} odsValue = {get}();"));
                self.write_check(steps, "property", property.name(), *constraint, &condition);
            });
        }
        Ok(())
    }

    fn write_attributes(&self, steps: &mut Steps) -> Result<(), Diagnostic> {
        let is_required = |attribute: &&Attribute| !attribute.constraint().may_be_left_out();
        for name in self.subject.stored.iter().filter(is_required).map(Attribute::name) {
            let value = self.stored_value(name);
            steps.fail_if(format!("odsChecks.lacks({value}, {})", literal(name)));
        }
        for (index, attribute) in self.subject.op.stored_attributes().iter().enumerate() {
            let (name, constraint) = (attribute.name(), *attribute.constraint());
            let value = self.stored_value(name);
            if let Some(shared) = self.subject.constraints.get(&Part::Attribute(index)) {
                let name = literal(name);
                steps.fail_if(format!("odsChecks.refusesAttribute({value}, {name}, {shared})"));
            } else if let Some(condition) = constraint.condition()?.filter(|it| self.can_test(it)) {
                steps.block(format_args!("if (auto odsValue = {value})"), |steps| {
                    self.write_check(steps, "attribute", name, constraint, &condition)
                });
            }
        }
        Ok(())
    }

    /// C++ for an attribute as it is stored, without its default and whatever its class.
    fn stored_value(&self, name: &str) -> String {
        match (self.subject.uses_dictionary, self.host) {
            (false, Host::Op) => format!("odsProperties().{name}"),
            (false, Host::Adaptor) => format!("properties.{name}"),
            (true, Host::Op) => {
                format!("(*this)->getDiscardableAttr({}())", getter(name, "AttrName"))
            }
            (true, Host::Adaptor) => {
                format!("(odsAttrs ? odsAttrs.get({}) : ::mlir::Attribute())", literal(name))
            }
        }
    }

    /// Checks the variable `odsValue`.
    fn write_check(
        &self,
        steps: &mut Steps,
        what: &str,
        name: &str,
        of: Constraint,
        condition: &str,
    ) {
        let error = match self.host {
            Host::Op => "emitOpError()",
            Host::Adaptor => "odsChecks.emitOpError()",
        };
        let message = format!("{what} '{name}' failed to satisfy constraint: {}", of.summary());
        let message = match self.subject.facts().expressions_in_summaries {
            true => streamed(&message, |code| self.expand(code)),
            false => literal(&message).to_string(),
        };
        return_unless(steps, &self.expand(condition), &format!("{error} << {message}"));
    }

    fn write_values(&self, steps: &mut Steps, values: &Values, part: fn(usize) -> Part) {
        let (kind, noun) = (values.kind, values.kind.to_ascii_lowercase());
        for (index, group) in values.groups.iter().enumerate() {
            let span = format!("getODS{kind}IndexAndLength({index})");
            match group.arity() {
                Arity::Optional => steps.fail_if(format!("odsChecks.hasSeveral(\"{noun}\", {span})")),
                Arity::VariadicOfVariadic => steps.fail_if(format!(
                    "::mlir::OpTrait::impl::verifyValueSizeAttr(getOperation(), {}, {}, {span}.second).failed()",
                    literal(splitter(group)),
                    literal(group.name()),
                )),
                Arity::Single | Arity::Variadic => {}
            }
            let Some(constraint) = self.subject.constraints.get(&part(index)) else { continue };
            // Stored sizes can give any length even to a group that is declared as one value.
            steps.fail_if(if group.arity().is_variable() || values.sizes.is_some() {
                format!("odsChecks.refuses{kind}s({span}, {constraint})")
            } else {
                format!("odsChecks.refuses{kind}({}, {constraint})", start(values, index))
            });
        }
    }

    fn write_traits(&self, steps: &mut Steps) -> Result<(), Diagnostic> {
        for found in self.subject.op.traits() {
            let Some(predicate) = found.predicate() else { continue };
            let condition = self.expand_trait(found, &predicate.condition()?);
            let message = predicate_trait::failure(found);
            let (helpers, message) = (self.subject.helpers, literal(&message));
            return_unless(
                steps,
                &condition,
                &format!("{helpers}::rejectOp(getOperation(), {message})"),
            );
        }
        Ok(())
    }

    /// A stock trait that compares values never asks whether an optional one is there, so the
    /// condition has to leave absent ones out.
    fn expand_trait(&self, found: &Trait, code: &str) -> String {
        match found.compared_names() {
            Some(compared) if compared.are_interchangeable => {
                self.compare_those_present(code, &compared.names)
            }
            Some(compared) => {
                let optional = compared.names.iter().filter(|name| self.is_optional(name));
                let absent = optional.map(|name| format!("!{} || ", self.first_present(&[name])));
                format!("{}({})", String::from_iter(absent), self.expand(code))
            }
            None => self.expand(code),
        }
    }

    /// For a condition that says that all `names` are alike. Another of them takes the place of each
    /// absent value, and with nothing to compare the condition holds.
    fn compare_those_present(&self, code: &str, names: &[&str]) -> String {
        let mut stand_ins = Vec::from_iter(names.iter().copied().filter(|it| self.is_optional(it)));
        if stand_ins.is_empty() {
            return self.expand(code);
        }
        stand_ins.extend(names.iter().find(|name| self.arity_of(name) == Some(Arity::Single)));
        let with_values = substitute_with(code, |name| match self.is_optional(name) {
            true => Some(self.first_present(&[&[name], &stand_ins[..]].concat())),
            false => self.value_of(name),
        });
        // An attribute is no `Value`, so it can stand in only in a condition of its own.
        let is_attribute =
            |name: &&&str| self.parts.contains_key(**name) && self.arity_of(name).is_none();
        let without_values =
            names.iter().find(is_attribute).map_or("true".to_owned(), |attribute| {
                substitute_with(code, |name| {
                    self.value_of(if self.is_optional(name) { attribute } else { name })
                })
            });
        format!("{} ? ({with_values}) : ({without_values})", self.first_present(&stand_ins))
    }

    /// C++ for the first of these values that the op has, or for a null one.
    fn first_present(&self, names: &[&str]) -> String {
        let values = Vec::from_iter(names.iter().filter_map(|name| self.value_of(name)));
        format!("{}::firstPresent({{{}}})", self.subject.helpers, values.join(", "))
    }

    /// That of an operand or a result.
    fn arity_of(&self, name: &str) -> Option<Arity> {
        match *self.parts.get(name)? {
            Part::Operand(index) => Some(self.subject.operands.groups[index].arity()),
            Part::Result(index) => Some(self.subject.results.groups[index].arity()),
            _ => None,
        }
    }

    fn is_optional(&self, name: &str) -> bool {
        self.arity_of(name) == Some(Arity::Optional)
    }

    /// Without stored sizes, the values must fall evenly into the groups of variable length.
    fn write_equal_sizes(&self, steps: &mut Steps) {
        let Subject { helpers, operands, results, .. } = self.subject;
        for values in [operands, results].into_iter().filter(|it| it.sizes.is_none()) {
            let variable = values.groups.iter().filter(|it| it.arity().is_variable()).count();
            if variable > 1 {
                let (kind, list, fixed) =
                    (values.kind, values.list, values.groups.len() - variable);
                let count = format_args!("(*this)->getNum{kind}s() - {fixed}");
                let arguments = format_args!("getOperation(), \"{list}\", {count}, {variable}");
                steps.fail_if(format!("{helpers}::hasUnequalGroups({arguments})"));
            }
        }
    }

    fn write_blocks(
        &self,
        steps: &mut Steps,
        kind: &str,
        groups: &[Named<Constraint>],
        part: fn(usize) -> Part,
    ) {
        for (index, group) in groups.iter().enumerate() {
            let Some(constraint) = self.subject.constraints.get(&part(index)) else { continue };
            let plural = if group.arity().is_variadic() { "s" } else { "" };
            let (helpers, name) = (self.subject.helpers, literal(group.name()));
            steps.fail_if(format!(
                "{helpers}::refuses{kind}{plural}(getOperation(), {index}, {name}, {constraint})"
            ));
        }
    }

    /// Whether a condition is worth a test, and the host has all that it refers to.
    fn can_test(&self, condition: &str) -> bool {
        let is_result = |name| matches!(self.parts.get(name), Some(Part::Result(_)));
        let lacks = |name| self.host == Host::Adaptor && (name == "_op" || is_result(name));
        !is_true(condition) && !placeholders(condition).any(lacks)
    }

    fn expand(&self, code: &str) -> String {
        substitute_with(code, |name| self.value_of(name))
    }

    fn value_of(&self, placeholder: &str) -> Option<String> {
        match placeholder {
            "_self" => Some("odsValue".to_owned()),
            "_op" => Some("(*this->getOperation())".to_owned()),
            "_ctxt" if self.host == Host::Op => Some(OP_CONTEXT.to_owned()),
            "_ctxt" => Some("loc.getContext()".to_owned()),
            _ => Some(match *self.parts.get(placeholder)? {
                Part::Operand(index) => self.group(&self.subject.operands, index),
                Part::Result(index) => self.group(&self.subject.results, index),
                Part::Attribute(_) | Part::Property(_) => format!("{}()", getter(placeholder, "")),
                Part::Region(_) | Part::Successor(_) => return None,
            }),
        }
    }

    fn group(&self, values: &Values, index: usize) -> String {
        let (kind, group) = (values.kind, &values.groups[index]);
        match (group.arity(), self.host) {
            (Arity::Single, Host::Op) => format!("(*this)->get{kind}({})", start(values, index)),
            (Arity::Single, Host::Adaptor) => format!("{}()", getter(group.name(), "")),
            (Arity::Optional, _) => {
                format!("{}::frontOrNull(this->getODS{kind}s({index}))", self.subject.helpers)
            }
            _ => format!("this->getODS{kind}s({index})"),
        }
    }
}

fn return_unless(steps: &mut Steps, condition: &str, error: &str) {
    steps.block(format_args!("if (!({condition}))"), |steps| {
        steps.line(format_args!("return {error};"))
    });
}
