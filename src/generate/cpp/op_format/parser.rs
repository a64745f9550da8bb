//! The part of `parse` that reads the text.

use super::locals::{ALL_OPERANDS, ALL_REGIONS, ALL_SUCCESSORS};
use super::parse_attribute::{BUILDER, PROPERTIES};
use super::{Subject, resolve};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::steps::{Steps, misses, takes};
use crate::generate::cpp::{literal, substitute};
use crate::generate::writer::Writer;
use crate::ods::Arity;
use crate::ods::format::{Clause, Element, Group, Kind, Oilist, Spelling, Typed};

pub(super) fn write(w: &mut Writer, subject: &Subject<'_, '_>) -> Result<(), Diagnostic> {
    Steps::write(w, |steps| {
        subject.declare_locals(steps);
        subject.format.elements.iter().for_each(|element| subject.read(steps, element, false));
        resolve::write(steps, subject)?;
        steps.line("return ::mlir::success();");
        Ok(())
    })
}

impl Subject<'_, '_> {
    /// Once a group is entered, even its optional attributes must be there.
    fn read(&self, steps: &mut Steps<'_>, element: &Element<'_>, in_group: bool) {
        match &element.kind {
            Kind::Literal(wanted) => steps.fail_if(misses("parser", *wanted)),
            &Kind::Operand(index) => {
                let local = self.operand_local(index);
                let read = match self.op.operands()[index].arity() {
                    Arity::Single => {
                        return steps.fail_if(format!("parser.parseOperand({local}.value)"));
                    }
                    Arity::Optional => "readOptionalOperand",
                    Arity::Variadic => "readOperands",
                    Arity::VariadicOfVariadic => "readOperandGroups",
                };
                steps.fail_if(format!("_ods::{read}(parser, {local})"));
            }
            Kind::Operands => steps.fail_if(format!("_ods::readOperands(parser, {ALL_OPERANDS})")),
            &Kind::Attribute { index, form } => {
                let is_optional = self.op.attributes()[index].constraint().is_optional();
                self.read_attribute(steps, index, form, is_optional && !in_group);
            }
            &Kind::Property(index) => self.read_property(steps, index),
            &Kind::Region(index) if self.op.regions()[index].arity().is_variable() => {
                self.read_regions(steps, &self.region_local(index));
            }
            &Kind::Region(index) => {
                let region = format!("*{}.value", self.region_local(index));
                steps.fail_if(format!("parser.parseRegion({region})"));
                self.complete_region(&region).inspect(|line| steps.line(line));
            }
            Kind::Regions => self.read_regions(steps, ALL_REGIONS),
            &Kind::Successor(index) => {
                let local = self.successor_local(index);
                steps.fail_if(match self.op.successors()[index].arity() {
                    Arity::Single => format!("parser.parseSuccessor({local})"),
                    _ => format!("_ods::readSuccessors(parser, {local})"),
                });
            }
            Kind::Successors => {
                steps.fail_if(format!("_ods::readSuccessors(parser, {ALL_SUCCESSORS})"))
            }
            &Kind::AttrDict { with_keyword } => steps.fail_if(self.read_attr_dict(with_keyword)),
            Kind::PropDict if !self.has_prop_dict() => {}
            Kind::PropDict => steps.fail_if("parseProperties(parser, result)"),
            &Kind::Type { of, qualified } => steps.fail_if(self.read_type(of, qualified)),
            &Kind::FunctionalType { inputs, results } => {
                let (inputs, results) = (self.type_local(inputs), self.type_local(results));
                steps.fail_if(format!("_ods::readFunctionalType(parser, {inputs}, {results})"));
            }
            Kind::Custom { name, arguments } => {
                let call = self.prepare_custom_parser(steps, name, arguments);
                steps.fail_if(call);
                self.store_custom_attributes(steps, arguments);
            }
            Kind::Group(group) => steps.block("", |steps| self.read_group(steps, group)),
            Kind::Oilist(list) => steps.block("", |steps| self.read_oilist(steps, list)),
            Kind::Whitespace(_) | Kind::Ref(_) | Kind::Code(_) => {}
        }
    }

    fn read_type(&self, typed: Typed, qualified: bool) -> String {
        let local = self.type_local(typed);
        match (typed.arity(self.op), self.stripped_class(typed, qualified)) {
            (_, Some(class)) => format!("_ods::readType<{class}>(parser, {local})"),
            (Arity::Single, _) => format!("parser.parseType({local})"),
            (Arity::Optional, _) => format!("_ods::isBroken(parser.parseOptionalType({local}))"),
            (Arity::Variadic, _) => format!("parser.parseTypeList({local})"),
            (Arity::VariadicOfVariadic, _) => format!("_ods::readTypeGroups(parser, {local})"),
        }
    }

    fn read_regions(&self, steps: &mut Steps<'_>, local: &str) {
        steps.fail_if(format!("_ods::readRegions(parser, {local})"));
        if let Some(complete) = self.complete_region("*odsRegion") {
            steps.line(format_args!("for (auto &odsRegion : {local}) {complete}"));
        }
    }

    /// The statement that adds what the op's traits let a region's text leave out.
    fn complete_region(&self, region: &str) -> Option<String> {
        if self.op.has_implicit_terminator() {
            Some(format!("ensureTerminator({region}, {BUILDER}, result.location);"))
        } else {
            let needs_block = self.op.has_trait("::mlir::OpTrait::SingleBlock");
            needs_block.then(|| format!("_ods::ensureBlock({region});"))
        }
    }

    fn read_group(&self, steps: &mut Steps<'_>, group: &Group<'_>) {
        let unit = group.implied_unit(self.op);
        let read_branch = |steps: &mut Steps<'_>, elements: &[Element<'_>]| {
            for element in elements {
                match unit.filter(|&unit| std::ptr::eq(unit, element)) {
                    Some(unit) => self.set_unit(steps, unit),
                    None => self.read(steps, element, true),
                }
            }
        };
        let Some(first) = group.then.iter().position(|element| !element.is_whitespace()) else {
            return;
        };
        let is_there = self.try_read(steps, &group.then[first]);
        steps.block(format_args!("if ({is_there})"), |steps| {
            match group.then[first].kind {
                Kind::Custom { ref arguments, .. } => {
                    self.store_custom_attributes(steps, arguments)
                }
                Kind::Region(index) if !self.op.regions()[index].arity().is_variable() => {
                    let region = format!("*{}.value", self.region_local(index));
                    self.complete_region(&region).inspect(|line| steps.line(line));
                }
                _ => {}
            }
            read_branch(steps, &group.then[first + 1..]);
        });
        if !group.otherwise.is_empty() {
            steps.block("else", |steps| read_branch(steps, &group.otherwise));
        }
    }

    /// Reads the first element of a group if it is there, and gives the test of whether it was.
    fn try_read(&self, steps: &mut Steps<'_>, first: &Element<'_>) -> String {
        let attempt = |steps: &mut Steps<'_>, call: String| {
            steps.line(format_args!("::mlir::OptionalParseResult odsOutcome = {call};"));
            steps.fail_if("_ods::isBroken(odsOutcome)");
            "odsOutcome.has_value()".to_owned()
        };
        match first.kind {
            Kind::Literal(wanted) => takes("parser", wanted),
            Kind::Attribute { index, form } => {
                self.read_attribute(steps, index, form, true);
                self.attribute_local(index)
            }
            Kind::Property(index) => attempt(steps, self.optional_property_parser(index)),
            Kind::Custom { name, ref arguments } => {
                let call = self.prepare_custom_parser(steps, name, arguments);
                attempt(steps, call)
            }
            Kind::Operand(index) => {
                self.read(steps, first, true);
                match (self.op.operands()[index].arity(), self.operand_local(index)) {
                    (Arity::Optional, local) => format!("{local}.value"),
                    (_, local) => format!("!{local}.value.empty()"),
                }
            }
            Kind::Region(index) if self.op.regions()[index].arity().is_variable() => {
                self.read(steps, first, true);
                format!("!{}.empty()", self.region_local(index))
            }
            Kind::Region(index) => {
                let local = self.region_local(index);
                steps
                    .fail_if(format!("_ods::isBroken(parser.parseOptionalRegion(*{local}.value))"));
                format!("!{local}.value->empty()")
            }
            _ => unreachable!("a checked group starts with one of the above"),
        }
    }

    fn read_oilist(&self, steps: &mut Steps<'_>, Oilist { separator, clauses }: &Oilist<'_>) {
        steps.line(format_args!("bool odsSeen[{}] = {{}};", clauses.len()));
        let head = if separator.is_some() {
            "for (bool odsHasClause = false;; odsHasClause = true)"
        } else {
            "for (;;)"
        };
        let reject = |message: &str| format!("_ods::reject(parser, odsLoc, {})", literal(message));
        steps.block(head, |steps| {
            if let &Some(separator) = separator {
                steps.line("::llvm::SMLoc odsLoc = parser.getCurrentLocation();");
                steps.block(
                    format_args!("if (odsHasClause && !({}))", takes("parser", separator)),
                    |steps| {
                        let keywords =
                            Vec::from_iter(clauses.iter().map(|it| takes("parser", it.keyword)));
                        let message =
                            format!("expected '{}' between oilist clauses", separator.text());
                        steps.reject_if(format!("({})", keywords.join(" || ")), reject(&message));
                        steps.line("break;");
                    },
                );
            }
            for (position, clause) in clauses.iter().enumerate() {
                steps.block(format_args!("if ({})", takes("parser", clause.keyword)), |steps| {
                    let keyword = literal(clause.keyword.text());
                    steps.fail_if(format!(
                        "_ods::repeatsClause(parser, odsSeen[{position}], {keyword})"
                    ));
                    self.read_clause(steps, clause);
                    steps.line("continue;");
                });
            }
            if separator.is_some() {
                steps.reject_if("odsHasClause", reject("expected oilist clause after separator"));
            }
            steps.line("break;");
        });
    }

    fn read_clause(&self, steps: &mut Steps<'_>, clause: &Clause<'_>) {
        if let Some(unit) = clause.implied_unit(self.op) {
            return self.set_unit(steps, unit);
        }
        let requires = self.op.features.formats.clauses_require_attributes
            || self.is_for_short_attribute(clause);
        clause.elements.iter().for_each(|each| self.read(steps, each, requires));
    }

    /// Whether the clause is printed just when one attribute is, in a short form. The parser of an
    /// optional attribute knows only the full form.
    fn is_for_short_attribute(&self, clause: &Clause<'_>) -> bool {
        let is_text = |it: &&Element| matches!(it.kind, Kind::Literal(_) | Kind::Whitespace(_));
        let mut values = clause.elements.iter().filter(|it| !is_text(it)).map(|it| &it.kind);
        match (values.next(), values.next()) {
            (Some(&Kind::Attribute { index, form }), None) => {
                let constraint = self.op.attributes()[index].constraint();
                constraint.spelling(form) == Spelling::Stripped && constraint.has_short_form()
            }
            _ => false,
        }
    }

    /// Notes where the directive's operands start, and gives the call of the user's function.
    fn prepare_custom_parser(
        &self,
        steps: &mut Steps<'_>,
        name: &str,
        arguments: &[Element<'_>],
    ) -> String {
        for argument in arguments {
            if let Kind::Operand(index) = argument.kind {
                steps.line(format_args!(
                    "{}.loc = parser.getCurrentLocation();",
                    self.operand_local(index)
                ));
            }
        }
        let arguments: Vec<_> = arguments.iter().map(|each| self.parser_argument(each)).collect();
        format!("parse{name}(parser, {})", arguments.join(", "))
    }

    fn parser_argument(&self, argument: &Element<'_>) -> String {
        match argument.kind {
            Kind::Operand(index) => format!("{}.value", self.operand_local(index)),
            Kind::Attribute { index, .. } => self.attribute_local(index),
            Kind::Property(index) => format!("{PROPERTIES}.{}", self.op.properties()[index].name()),
            Kind::Region(index) => match self.op.regions()[index].arity() {
                Arity::Single => format!("*{}.value", self.region_local(index)),
                _ => self.region_local(index),
            },
            Kind::Successor(index) => self.successor_local(index),
            Kind::Type { of, .. } if of.arity(self.op).is_variadic() => self.type_local(of),
            Kind::Type { of, .. } => self.parsed_type(of),
            Kind::AttrDict { .. } => "result.attributes".to_owned(),
            Kind::PropDict => "result".to_owned(),
            Kind::Ref(ref target) => self.parser_argument(target),
            Kind::Code(ref code) => {
                substitute(code, &[("_builder", BUILDER), ("_ctxt", "parser.getContext()")])
            }
            _ => unreachable!("a checked `custom` takes only the above"),
        }
    }

    fn store_custom_attributes(&self, steps: &mut Steps<'_>, arguments: &[Element<'_>]) {
        for argument in arguments {
            if let Kind::Attribute { index, .. } = argument.kind {
                let may_be_null = self.op.attributes()[index].constraint().may_be_left_out();
                self.store_attribute(steps, index, may_be_null);
            }
        }
    }
}
