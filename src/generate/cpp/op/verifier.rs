//! The verifiers of an op and of its adaptor.

use rustc_hash::FxHashMap;

use super::constraints::{is_true, needs_op, streamed};
use super::members::{Members, require};
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject, Values};
use super::values::start;
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::substitute::substitute_with;
use crate::generate::cpp::{Method, OP_CONTEXT, getter, if_then, literal};
use crate::generate::writer::Writer;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::{Arity, Constraint, Named, Part, Trait};

/// Whose `verify` is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Host {
    Op,
    Adaptor,
}

pub(super) fn add(subject: &Subject, members: &mut Members) -> Result<(), Diagnostic> {
    let mut outcome = Ok(());
    members.define(Method::new(LOGICAL_RESULT, "verifyInvariantsImpl"), |w| {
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

    fn write(&self, w: &mut Writer) -> Result<(), Diagnostic> {
        self.write_properties(w)?;
        self.write_attributes(w)?;
        if self.host == Host::Op {
            self.write_values(w);
            self.write_traits(w)?;
            self.write_blocks(w);
            self.write_equal_sizes(w);
        }
        w.line(SUCCESS);
        Ok(())
    }

    fn write_properties(&self, w: &mut Writer) -> Result<(), Diagnostic> {
        for property in self.subject.op.properties() {
            let constraint = property.constraint();
            let Some(condition) = constraint.condition()?.filter(|code| self.can_test(code)) else {
                continue;
            };
            w.block('{', '}', |w| {
                let (ty, get) = (constraint.interface_type(), getter(property.name(), ""));
                w.line(format_args!("[[maybe_unused]] {ty} odsValue = {get}();"));
                self.write_check(w, "property", property.name(), *constraint, &condition);
            });
        }
        Ok(())
    }

    /// The table checks most attributes. Those that it cannot are checked in their turn.
    fn write_attributes(&self, w: &mut Writer) -> Result<(), Diagnostic> {
        let attributes = self.subject.op.stored_attributes();
        let mut checked = 0;
        for (index, attribute) in attributes.iter().enumerate() {
            let constraint = *attribute.constraint();
            let condition =
                constraint.condition()?.filter(|code| needs_op(code) && self.can_test(code));
            let Some(condition) = condition else { continue };
            self.write_table_checks(w, checked, index + 1);
            checked = index + 1;
            let head = format!("if (auto odsValue = {}) {{", self.stored_value(attribute.name()));
            w.block(head, '}', |w| {
                self.write_check(w, "attribute", attribute.name(), constraint, &condition)
            });
        }
        if checked < attributes.len() {
            self.write_table_checks(w, checked, attributes.len());
        }
        Ok(())
    }

    /// C++ for an attribute as it is stored, without its default and whatever its class.
    fn stored_value(&self, name: &str) -> String {
        match (self.subject.uses_dictionary, self.host) {
            (false, _) => format!("getProperties().{name}"),
            (true, Host::Op) => format!("(*this)->getDiscardableAttr({})", literal(name)),
            (true, Host::Adaptor) => format!("odsAttrs.get({})", literal(name)),
        }
    }

    fn write_table_checks(&self, w: &mut Writer, from: usize, to: usize) {
        let Subject { helpers, info, .. } = self.subject;
        let call = match self.host {
            Host::Op => format!("attributesOfOpHold({info}, getOperation()"),
            Host::Adaptor => {
                let properties =
                    if self.subject.uses_dictionary { "nullptr" } else { "&properties" };
                format!("attributesOfAdaptorHold({info}, {properties}, odsAttrs, loc")
            }
        };
        require(w, format_args!("{helpers}::{call}, {from}, {to})"));
    }

    /// Checks the variable `odsValue`.
    fn write_check(&self, w: &mut Writer, what: &str, name: &str, of: Constraint, condition: &str) {
        let Subject { helpers, info, .. } = self.subject;
        let error = match self.host {
            Host::Op => "emitOpError()".to_owned(),
            Host::Adaptor => format!("{helpers}::emitAdaptorError({info}, loc)"),
        };
        let message = format!("{what} '{name}' failed to satisfy constraint: {}", of.summary());
        let message = match self.subject.facts().expressions_in_summaries {
            true => streamed(&message, |code| self.expand(code)),
            false => literal(&message).to_string(),
        };
        let fails = format!("!({})", self.expand(condition));
        if_then(w, fails, format_args!("return {error} << {message};"));
    }

    fn write_values(&self, w: &mut Writer) {
        let Subject { helpers, info, operands, results, .. } = self.subject;
        if !(operands.groups.is_empty() && results.groups.is_empty()) {
            let sizes =
                [operands, results].map(|values| values.sizes_in("odsProperties()")).join(", ");
            require(w, format_args!("{helpers}::valuesHold({info}, getOperation(), {sizes})"));
        }
    }

    fn write_traits(&self, w: &mut Writer) -> Result<(), Diagnostic> {
        for found in self.subject.op.traits() {
            let Some(predicate) = found.predicate() else { continue };
            let condition = self.expand_trait(found, &predicate.condition()?);
            let message = format!("failed to verify that {}", unescape(found.summary()));
            let (helpers, message) = (self.subject.helpers, literal(&message));
            let reject = format_args!("return {helpers}::rejectOp(getOperation(), {message});");
            if_then(w, format_args!("!({condition})"), reject);
        }
        Ok(())
    }

    /// A stock trait that compares values never asks whether an optional one is there. So an absent
    /// value takes the part of another, and with nothing to compare the trait holds.
    fn expand_trait(&self, found: &Trait, code: &str) -> String {
        let value = |name: &str| match *self.parts.get(name)? {
            Part::Operand(index) => Some((&self.subject.operands, index)),
            Part::Result(index) => Some((&self.subject.results, index)),
            _ => None,
        };
        let arity = |name: &str| value(name).map(|(values, index)| values.groups[index].arity());
        let Some(compared) = found.compared_names() else { return self.expand(code) };
        let is_optional = |name: &str| arity(name) == Some(Arity::Optional);
        let mut stand_ins: Vec<&str> = Vec::new();
        if compared.are_interchangeable {
            stand_ins.extend(compared.names.iter().filter(|it| is_optional(it)));
            stand_ins.extend(compared.names.iter().find(|it| arity(it) == Some(Arity::Single)));
        }
        let filled = |name: &str| {
            let choices = [name].into_iter().chain(stand_ins.iter().copied());
            let choices = Vec::from_iter(choices.filter_map(|it| self.value_of(it)));
            format!("{}::firstPresent({{{}}})", self.subject.helpers, choices.join(", "))
        };
        let condition = substitute_with(code, |name| match is_optional(name) {
            true => Some(filled(name)),
            false => self.value_of(name),
        });
        let mut optional = compared.names.iter().filter(|it| is_optional(it));
        // An attribute is no `Value`, so it can stand in only in a condition of its own.
        let attribute =
            compared.names.iter().find(|it| self.parts.contains_key(*it) && value(it).is_none());
        if let Some(attribute) = attribute.filter(|_| compared.are_interchangeable)
            && let Some(first) = optional.next()
        {
            let without = substitute_with(code, |name| {
                self.value_of(if is_optional(name) { attribute } else { name })
            });
            return format!("{} ? ({condition}) : ({without})", filled(first));
        }
        optional.fold(condition, |rest, name| format!("!{} || ({rest})", filled(name)))
    }

    /// Without stored sizes, the values must fall evenly into the groups of variable length.
    fn write_equal_sizes(&self, w: &mut Writer) {
        let Subject { helpers, operands, results, .. } = self.subject;
        for values in [operands, results].into_iter().filter(|it| it.sizes.is_none()) {
            let variable = values.groups.iter().filter(|it| it.arity().is_variable()).count();
            if variable > 1 {
                let (kind, list, fixed) =
                    (values.kind, values.list, values.groups.len() - variable);
                let count = format_args!("(*this)->getNum{kind}s() - {fixed}");
                let arguments = format_args!("getOperation(), \"{list}\", {count}, {variable}");
                require(w, format_args!("{helpers}::groupsAreEqual({arguments})"));
            }
        }
    }

    fn write_blocks(&self, w: &mut Writer) {
        let Subject { op, helpers, info, .. } = self.subject;
        let is_constrained = |block: &Named<Constraint>| block.constraint().predicate().is_some();
        if op.regions().iter().chain(op.successors()).any(is_constrained) {
            require(w, format_args!("{helpers}::blocksHold({info}, getOperation())"));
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

/// mlir-tblgen puts a trait's summary between quotes as it is, so users write C++ escapes in it.
fn unescape(summary: &str) -> String {
    let mut text = String::with_capacity(summary.len());
    let mut chars = summary.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(match chars.next_if(|next| c == '\\' && "\\\"'nt".contains(*next)) {
            Some('n') => '\n',
            Some('t') => '\t',
            Some(escaped) => escaped,
            None => c,
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_may_have_escapes_or_bare_quotes() {
        assert_eq!(unescape(r#"\"a\" "b" \\n \n \q \"#), "\"a\" \"b\" \\n \n \\q \\");
    }
}
