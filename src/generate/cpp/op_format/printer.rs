//! The body of `print`.

use std::fmt::Display;

use super::presence::values;
use super::{Subject, getter};
use crate::generate::cpp::{OP_BUILDER, OP_CONTEXT, literal, substitute};
use crate::generate::writer::Writer;
use crate::ods::format::{
    Element, Form, Group, Kind, Literal, Oilist, Spacing, Spelling, Typed, Whitespace,
};
use crate::ods::{Arity, AttrConstraint, Attribute, Property};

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
            Kind::Oilist(list) => self.oilist(w, list),
            // The dictionaries bring their own space.
            &Kind::AttrDict { with_keyword } => {
                self.spacing.after_punctuation = false;
                self.statement(w, self.subject.print_attr_dict(with_keyword));
            }
            Kind::PropDict => {
                self.spacing.after_punctuation = false;
                if self.subject.has_prop_dict() {
                    let brings_space = self.subject.op.features.formats.keyed_prop_dict;
                    self.text.extend((!brings_space).then_some(' '));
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
        let test = self.subject.anchor_is_present(group.anchor());
        let head = if group.inverted { format!("if (!({test}))") } else { format!("if ({test})") };
        let unit = group.implied_unit(self.subject.op);
        self.branch(w, &head, |this, w| this.elements(w, &group.then, unit));
        if !group.otherwise.is_empty() {
            self.branch(w, "else", |this, w| this.elements(w, &group.otherwise, unit));
        }
    }

    fn oilist(&mut self, w: &mut Writer, list: &Oilist<'_>) {
        let clauses = |this: &mut Self, w: &mut Writer| {
            for clause in &list.clauses {
                let head = format!("if ({})", this.subject.clause_is_present(clause));
                this.branch(w, &head, |this, w| {
                    if let Some(separator) = list.separator {
                        this.literal(separator);
                        let text = std::mem::take(&mut this.text);
                        this.statement(
                            w,
                            call("printSeparator", format!("odsHasClause, {}", literal(&text))),
                        );
                    }
                    this.literal(clause.keyword);
                    this.elements(w, &clause.elements, clause.implied_unit(this.subject.op));
                });
            }
        };
        if list.separator.is_none() {
            return clauses(self, w);
        }
        self.branch(w, "", |this, w| {
            w.line("bool odsHasClause = false;");
            clauses(this, w);
        });
    }

    fn branch(&mut self, w: &mut Writer, head: &str, body: impl FnOnce(&mut Self, &mut Writer)) {
        self.flush(w);
        w.block(format!("{head} {{").trim_start(), "}", |w| {
            body(self, w);
            self.flush(w);
        });
    }

    fn elements(&mut self, w: &mut Writer, all: &[Element<'_>], implied: Option<&Element<'_>>) {
        for element in all {
            if implied.is_none_or(|implied| implied.range != element.range) {
                self.element(w, element);
            }
        }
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
            Kind::Operand(index) => match self.only_value(Typed::Operand(index)) {
                Some(value) => format!("_odsPrinter.printOperand({value})"),
                None => self.print_each(Typed::Operand(index), "printValues"),
            },
            Kind::Operands => self.print_each(Typed::AllOperands, "printValues"),
            Kind::Type { of, qualified } => self.print_types(of, qualified),
            Kind::FunctionalType { inputs, results } => {
                let ranges = [inputs, results].map(|typed| self.printed_values(typed));
                call("printFunctionalType", ranges.join(", "))
            }
            Kind::Attribute { index, form } => print_attribute(op.attributes()[index], form),
            Kind::Property(index) => {
                let property = op.properties()[index];
                print_property(
                    property,
                    &format!("getProperties().{}", property.name()),
                    OP_CONTEXT,
                )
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

    fn print_types(&self, typed: Typed, qualified: bool) -> String {
        let stripped = |class, value: String| {
            call(format_args!("printStrippedType<{class}>"), value + ".getType()")
        };
        match (self.stripped_class(typed, qualified), self.only_value(typed)) {
            (Some(class), Some(value)) => stripped(class, value),
            (Some(class), None) => {
                let print = stripped(class, "odsValue".to_owned());
                format!("for (::mlir::Value odsValue : {}) {print}", self.printed_values(typed))
            }
            (None, Some(value)) => format!("_odsPrinter.printType({value}.getType())"),
            (None, None) => self.print_each(typed, "printTypes"),
        }
    }

    /// An operand or a result that is sure to be one value; its getter would cast the type. Stored
    /// sizes can leave any group empty, and the verifier lets that pass.
    fn only_value(&self, typed: Typed) -> Option<String> {
        let (kind, index, sizes) = match typed {
            Typed::Operand(index) => ("Operand", index, self.op.operand_sizes()),
            Typed::Result(index) => ("Result", index, self.op.result_sizes()),
            Typed::AllOperands | Typed::AllResults => return None,
        };
        (typed.arity(self.op) == Arity::Single && sizes.is_none()).then(|| {
            format!("getOperation()->get{kind}(getODS{kind}IndexAndLength({index}).first)")
        })
    }

    fn print_each(&self, typed: Typed, helper: &str) -> String {
        match typed.part(self.op).filter(|part| part.arity() == Arity::VariadicOfVariadic) {
            Some(groups) => {
                call("printGroups", format!("{}, _ods::{helper}", getter(groups.name(), "")))
            }
            None => call(helper, self.printed_values(typed)),
        }
    }

    /// Stored sizes can also give several values to a single operand or result. The first counts.
    fn printed_values(&self, typed: Typed) -> String {
        values(typed) + if typed.arity(self.op) == Arity::Single { ".take_front()" } else { "" }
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
}

fn print_attribute(attribute: Attribute<'_>, form: Form) -> String {
    let (constraint, value) = (attribute.constraint(), getter(attribute.name(), "Attr"));
    match constraint.spelling(form) {
        // The getter knows the default, if the attribute is absent.
        spelling @ (Spelling::Case(_) | Spelling::Flags(_)) => {
            let case = getter(attribute.name(), "");
            if constraint.return_type().is_some_and(|ty| ty.contains("optional<")) {
                format!(
                    "if (auto odsCase = {case}) {}",
                    print_spelled(constraint, spelling, "*odsCase")
                )
            } else {
                print_spelled(constraint, spelling, &case)
            }
        }
        spelling if constraint.is_optional() => {
            format!(
                "if (auto odsAttr = {value}) {}",
                print_spelled(constraint, spelling, "odsAttr")
            )
        }
        spelling => print_spelled(constraint, spelling, &value),
    }
}

/// Prints `value`, which is an attribute, or its C++ enum if it is spelled as one.
pub(super) fn print_spelled(
    constraint: AttrConstraint<'_>,
    spelling: Spelling<'_>,
    value: &str,
) -> String {
    let method = match spelling {
        Spelling::Case(of) | Spelling::Flags(of) => {
            let [_, to_text] = of.text_functions();
            let is_quotable = matches!(spelling, Spelling::Case(_));
            return if is_quotable && of.is_bit_enum() {
                let print = call("printFlags", format!("{to_text}(odsFlags), int64_t(odsFlags)"));
                format!("{{ auto odsFlags = {value}; {print}; }}")
            } else if is_quotable && of.keywords().len() < of.cases().len() {
                call("printEnumCase", format!("{to_text}({value})"))
            } else {
                call("printWord", format!("{to_text}({value})"))
            };
        }
        Spelling::Symbol => return format!("_odsPrinter.printSymbolName({value}.getValue())"),
        _ if constraint.value_type_builder().is_some() => "printAttributeWithoutType",
        Spelling::Full => "printAttribute",
        Spelling::Stripped => "printStrippedAttrOrType",
    };
    format!("_odsPrinter.{method}({value})")
}

/// The block in which a property's own code prints `storage`.
pub(super) fn print_property(property: Property<'_>, storage: &str, context: &str) -> String {
    let values = [("_printer", "_odsPrinter"), ("_ctxt", context), ("_storage", storage)];
    format!("{{\n{};\n}}", substitute(property.constraint().code().printer, &values))
}
