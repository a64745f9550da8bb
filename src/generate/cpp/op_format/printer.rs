//! The body of `print`.

use std::fmt::Display;

use super::presence::{attribute_is_default, property_is_default, values};
use super::{Subject, getter};
use crate::generate::cpp::{OP_BUILDER, OP_CONTEXT, literal, substitute};
use crate::generate::writer::Writer;
use crate::ods::format::{
    Clause, Element, Group, Kind, Literal, Spacing, Spelling, Typed, Whitespace,
};
use crate::ods::{Arity, Attribute};

pub(super) fn write(w: &mut Writer, subject: &Subject<'_, '_>) {
    let mut printer = Printer { subject, spacing: Spacing::AFTER_WORD, text: String::new() };
    subject.format.elements.iter().for_each(|element| printer.element(w, element));
    printer.flush(w);
}

struct Printer<'a, 'r> {
    subject: &'a Subject<'a, 'r>,
    /// Spaces are settled here, as if every branch were printed in turn.
    spacing: Spacing,
    /// Literals and spaces that are yet to be written, in one call.
    text: String,
}

impl Printer<'_, '_> {
    fn element(&mut self, w: &mut Writer, element: &Element<'_>) {
        match &element.kind {
            &Kind::Literal(literal) => self.literal(literal),
            &Kind::Whitespace(whitespace) => {
                self.spacing.whitespace(whitespace);
                match whitespace {
                    Whitespace::Nothing => {}
                    Whitespace::Space => self.text.push(' '),
                    Whitespace::Newline => self.statement(w, "_odsPrinter.printNewline()"),
                }
            }
            Kind::Group(group) => self.group(w, group),
            Kind::Oilist(clauses) => clauses.iter().for_each(|clause| self.clause(w, clause)),
            // The dictionaries bring their own space.
            &Kind::AttrDict { with_keyword } => {
                self.spacing.after_punctuation = false;
                self.statement(w, self.subject.print_attr_dict(with_keyword));
            }
            Kind::PropDict => {
                self.spacing.after_punctuation = false;
                if self.subject.has_prop_dict() {
                    self.text.push(' ');
                    self.statement(w, self.subject.print_prop_dict());
                }
            }
            _ => {
                self.text.extend(self.spacing.value().then_some(' '));
                self.statement(w, self.subject.print_value(element));
            }
        }
    }

    fn literal(&mut self, literal: Literal<'_>) {
        self.text.extend(self.spacing.literal(literal).then_some(' '));
        self.text.push_str(literal.text());
    }

    fn group(&mut self, w: &mut Writer, group: &Group<'_>) {
        let test = self.subject.is_present(group.anchor());
        let head = if group.inverted { format!("if (!({test}))") } else { format!("if ({test})") };
        let unit = group.implied_unit(self.subject.op);
        self.branch(w, &head, None, &group.then, unit);
        if !group.otherwise.is_empty() {
            self.branch(w, "else", None, &group.otherwise, unit);
        }
    }

    fn clause(&mut self, w: &mut Writer, clause: &Clause<'_>) {
        let head = format!("if ({})", self.subject.clause_is_present(clause));
        let unit = clause.implied_unit(self.subject.op);
        self.branch(w, &head, Some(clause.keyword), &clause.elements, unit);
    }

    fn branch(
        &mut self,
        w: &mut Writer,
        head: &str,
        keyword: Option<Literal<'_>>,
        elements: &[Element<'_>],
        implied: Option<&Element<'_>>,
    ) {
        self.flush(w);
        w.block(format_args!("{head} {{"), "}", |w| {
            keyword.into_iter().for_each(|keyword| self.literal(keyword));
            for element in elements {
                if implied.is_none_or(|implied| implied.range != element.range) {
                    self.element(w, element);
                }
            }
            self.flush(w);
        });
    }

    fn statement(&mut self, w: &mut Writer, statement: impl Display) {
        self.flush(w);
        w.line(format_args!("{statement};"));
    }

    fn flush(&mut self, w: &mut Writer) {
        if !self.text.is_empty() {
            w.line(format_args!("_ods::printText(_odsPrinter, {});", literal(&self.text)));
            self.text.clear();
        }
    }
}

fn call(helper: impl Display, arguments: impl Display) -> String {
    format!("_ods::{helper}(_odsPrinter, {arguments})")
}

impl Subject<'_, '_> {
    fn print_value(&self, element: &Element<'_>) -> String {
        let op = self.op;
        let regions =
            |list| call("printRegions", format!("{list}, {}", op.has_implicit_terminator()));
        match element.kind {
            Kind::Operand(index) => self.print_each(Typed::Operand(index), "printValues"),
            Kind::Operands => self.print_each(Typed::AllOperands, "printValues"),
            Kind::Type { of, qualified } => match self.stripped_class(of, qualified) {
                Some(class) => call(format_args!("printStrippedType<{class}>"), values(of)),
                None => self.print_each(of, "printTypes"),
            },
            Kind::FunctionalType { inputs, results } => {
                call("printFunctionalType", [inputs, results].map(values).join(", "))
            }
            Kind::Attribute { index, qualified } => {
                print_attribute(op.attributes()[index], qualified)
            }
            Kind::Property(index) => {
                let property = op.properties()[index];
                let storage = format!("getProperties().{}", property.name());
                let values =
                    [("_printer", "_odsPrinter"), ("_ctxt", OP_CONTEXT), ("_storage", &storage)];
                format!("{{\n{};\n}}", substitute(property.constraint().code().printer, &values))
            }
            Kind::Region(index) => regions(getter(op.regions()[index].name(), "")),
            Kind::Regions => regions("getOperation()->getRegions()".to_owned()),
            Kind::Successor(index) => {
                let successor = op.successors()[index];
                match (successor.arity(), getter(successor.name(), "")) {
                    (Arity::Single, block) => format!("_odsPrinter.printSuccessor({block})"),
                    (_, blocks) => call("printSuccessors", blocks),
                }
            }
            Kind::Successors => call("printSuccessors", "getOperation()->getSuccessors()"),
            Kind::Custom { name, ref arguments } => {
                let arguments: Vec<_> =
                    arguments.iter().map(|each| self.printer_argument(each)).collect();
                format!("print{name}(_odsPrinter, *this, {})", arguments.join(", "))
            }
            _ => unreachable!("the other elements are no values"),
        }
    }

    fn print_each(&self, typed: Typed, helper: &str) -> String {
        match typed.part(self.op).filter(|part| part.arity() == Arity::VariadicOfVariadic) {
            Some(groups) => {
                call("printGroups", format!("{}, _ods::{helper}", getter(groups.name(), "")))
            }
            None => call(helper, values(typed)),
        }
    }

    fn printer_argument(&self, argument: &Element<'_>) -> String {
        let op = self.op;
        match argument.kind {
            Kind::Operand(index) => getter(op.operands()[index].name(), ""),
            Kind::Attribute { index, .. } => getter(op.attributes()[index].name(), "Attr"),
            Kind::Region(index) => getter(op.regions()[index].name(), ""),
            Kind::Successor(index) => getter(op.successors()[index].name(), ""),
            Kind::Property(index) => {
                let property = op.properties()[index];
                let storage = format!("getProperties().{}", property.name());
                let values = [("_ctxt", OP_CONTEXT), ("_storage", &storage)];
                substitute(property.constraint().code().from_storage, &values)
            }
            Kind::Type { of, .. } => {
                let value = getter(of.part(op).map_or("", |part| part.name()), "");
                match of.arity(op) {
                    Arity::Single => format!("{value}.getType()"),
                    Arity::Optional => format!("_ods::typeOrNull({value})"),
                    Arity::Variadic | Arity::VariadicOfVariadic => format!("{value}.getTypes()"),
                }
            }
            Kind::AttrDict { .. } => "getOperation()->getAttrDictionary()".to_owned(),
            Kind::PropDict => "getProperties()".to_owned(),
            Kind::Ref(ref target) => self.printer_argument(target),
            Kind::Code(ref code) => {
                substitute(code, &[("_builder", OP_BUILDER), ("_ctxt", OP_CONTEXT)])
            }
            _ => unreachable!("a checked `custom` takes only the above"),
        }
    }

    fn print_attr_dict(&self, with_keyword: bool) -> String {
        let only_discardable = self.has_prop_dict();
        let omitted = self.omitted(self.counted_groups().collect(), Vec::new());
        call(
            "printAttrDict",
            format!("getOperation(), {with_keyword}, {only_discardable}, {omitted}"),
        )
    }

    fn print_prop_dict(&self) -> String {
        let (mut always, mut if_default) = (Vec::new(), Vec::new());
        for (index, &property) in self.op.properties().iter().enumerate() {
            if self.has_property(index) {
                always.push(property.name());
            } else {
                if_default
                    .extend(property_is_default(property).map(|test| (test, property.name())));
            }
        }
        let omitted = self.omitted(always, if_default);
        format!(
            "printProperties({OP_CONTEXT}, _odsPrinter, getProperties(), _ods::splitWords({omitted}))"
        )
    }

    /// The `Words` that a dictionary leaves out: these, and the attributes that need no printing.
    fn omitted<'s>(
        &'s self,
        mut always: Vec<&'s str>,
        mut if_default: Vec<(String, &'s str)>,
    ) -> String {
        always.extend(self.counts_operands().then_some("operandSegmentSizes"));
        always.extend(self.counts_results().then_some("resultSegmentSizes"));
        for (index, &attribute) in self.op.stored_attributes().iter().enumerate() {
            if self.has_attribute(index) {
                always.push(attribute.name());
            } else {
                if_default
                    .extend(attribute_is_default(attribute).map(|test| (test, attribute.name())));
            }
        }
        let if_default =
            if_default.iter().map(|(test, name)| format!(", {test} ? \"{name}\" : \"\""));
        format!("{{\"{}\"{}}}", always.join(" "), if_default.collect::<String>())
    }
}

fn print_attribute(attribute: Attribute<'_>, qualified: bool) -> String {
    let (constraint, value) = (attribute.constraint(), getter(attribute.name(), "Attr"));
    let print_with = |method: &str, part: &str| match constraint.is_optional() {
        true => format!("if (auto odsAttr = {value}) _odsPrinter.{method}(odsAttr{part})"),
        false => format!("_odsPrinter.{method}({value}{part})"),
    };
    match constraint.spelling(qualified) {
        Spelling::Case(of) => {
            let [_, to_text] = of.text_functions();
            let bare = of
                .bare_cases()
                .map_or("nullptr".to_owned(), |bare| format!("\"{}\"", bare.join(" ")));
            let print = |case: &str| call("printEnumCase", format!("{to_text}({case}), {bare}"));
            let case = getter(attribute.name(), "");
            if constraint.return_type().is_some_and(|ty| ty.contains("optional<")) {
                format!("if (auto odsCase = {case}) {}", print("*odsCase"))
            } else {
                print(&case)
            }
        }
        Spelling::Symbol => print_with("printSymbolName", ".getValue()"),
        _ if constraint.value_type_builder().is_some() => {
            print_with("printAttributeWithoutType", "")
        }
        Spelling::Full => print_with("printAttribute", ""),
        Spelling::Stripped => print_with("printStrippedAttrOrType", ""),
    }
}
