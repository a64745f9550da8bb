//! The body of `print` for an assembly format.

use std::fmt::Display;

use super::placeholders::Placeholders;
use crate::generate::cpp::{Helpers, literal};
use crate::generate::writer::Writer;
use crate::ods::Features;
use crate::ods::attr_type::{
    Argument, Def, Element, Group, Item, Parameter, Variable, first_spacing, short_cpp_name,
};
use crate::ods::format::{Spacing, Whitespace};

pub(super) fn write(
    w: &mut Writer,
    def: &Def,
    elements: &[Element],
    helpers: &Helpers,
    features: Features,
) {
    let mut named = vec![
        ("_printer", "odsPrinter".to_owned()),
        ("_ctxt", "getContext()".to_owned()),
        ("_builder", "odsBuilder".to_owned()),
    ];
    named.extend(def.parameters.iter().map(|it| (it.name, it.accessor() + "()")));
    let placeholders = Placeholders::new(named);
    let spacing = first_spacing(features);
    let mut printer =
        Printer { def, helpers, features, placeholders, spacing, text: String::new() };
    w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(getContext());");
    printer.elements(w, elements);
}

/// MLIR's printer writes these as bare characters, where its parser wants a number.
const BYTES: [&str; 5] = ["char", "signed char", "unsigned char", "int8_t", "uint8_t"];

/// The class of the parameter's value, or of each of its values, without `std::`.
fn value_class<'r>(parameter: Parameter<'r>) -> &'r str {
    let class = parameter.optional_element().or(parameter.list_element());
    short_cpp_name(class.unwrap_or(parameter.storage_type())).trim_start_matches("std::")
}

/// Whether MLIR's parser for the parameter cannot read what MLIR's printer would write.
fn is_misprinted(parameter: Parameter) -> bool {
    let class = value_class(parameter);
    parameter.parser().is_none() && (class == "string" || BYTES.contains(&class))
}

fn print_as_parsed(parameter: Parameter, value: &str) -> String {
    let print = |one: &str| match value_class(parameter) {
        "string" => format!("odsPrinter.printString({one})"),
        _ => format!("odsPrinter << int({one})"),
    };
    if parameter.list_element().is_some() {
        let each = format!("[&](const auto &odsItem) {{ {}; }}", print("odsItem"));
        format!("::llvm::interleaveComma({value}, odsPrinter.getStream(), {each})")
    } else if parameter.optional_element().is_some() {
        format!("if (auto odsItem = {value}) {}", print("*odsItem"))
    } else {
        print(value)
    }
}

/// Whether anything of a comma-separated list has been printed.
#[derive(Clone, Copy, PartialEq)]
enum Started {
    No,
    Maybe,
    Yes,
}

/// When the value of a `struct`'s entry is printed in square brackets.
enum Brackets {
    Never,
    Always,
    If(String),
}

struct Printer<'a, 'r> {
    def: &'a Def<'r>,
    helpers: &'a Helpers,
    features: Features,
    placeholders: Placeholders<'r>,
    spacing: Spacing,
    /// Fixed text that is yet to be written, as one string.
    text: String,
}

impl Printer<'_, '_> {
    fn elements(&mut self, w: &mut Writer, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Literal(token) => {
                    let space = if self.spacing.literal(*token) { " " } else { "" };
                    self.text.extend([space, token.text()]);
                }
                Element::Whitespace(whitespace) => self.whitespace(w, *whitespace),
                Element::Item(item) => {
                    // A custom directive decides for itself what to print.
                    let is_variable = matches!(item, Item::Variable(_));
                    let guard = self.guard(item.bound()).filter(|_| is_variable);
                    self.when(w, guard, |this, w| {
                        this.space_before_value();
                        this.item(w, item, false);
                    });
                }
                Element::Params(items) => self.list(w, items, false),
                Element::Struct(items) => self.list(w, items, true),
                Element::Group(group) => self.group(w, group),
            }
        }
        self.flush(w);
    }

    /// Text goes straight to the stream: the printer's own `<<` is a template over its length.
    fn flush(&mut self, w: &mut Writer) {
        if !self.text.is_empty() {
            w.line(format_args!("odsPrinter.getStream() << {};", literal(&self.text)));
            self.text.clear();
        }
    }

    fn line(&mut self, w: &mut Writer, line: impl Display) {
        self.flush(w);
        w.line(line);
    }

    fn when(
        &mut self,
        w: &mut Writer,
        guard: Option<String>,
        body: impl FnOnce(&mut Self, &mut Writer),
    ) {
        let Some(guard) = guard else { return body(self, w) };
        self.flush(w);
        w.block(format_args!("if ({guard}) {{"), "}", |w| {
            body(self, w);
            self.flush(w);
        });
    }

    fn value(&self, parameter: usize) -> String {
        self.def.parameters[parameter].accessor() + "()"
    }

    /// The C++ that tells whether any of the parameters is present, unless one always is.
    fn guard(&self, parameters: impl Iterator<Item = usize>) -> Option<String> {
        let tests = parameters.map(|index| {
            let parameter = self.def.parameters[index];
            parameter
                .is_optional()
                .then(|| self.placeholders.is_present(parameter, &self.value(index)))
        });
        Some(tests.collect::<Option<Vec<_>>>()?.join(" || "))
    }

    fn whitespace(&mut self, w: &mut Writer, whitespace: Whitespace) {
        match whitespace {
            Whitespace::Nothing => self.spacing.after_punctuation = true,
            Whitespace::Space => self.text.push(' '),
            Whitespace::Newline => {
                self.line(w, format!("{}::breakLine(odsPrinter, 0);", self.helpers))
            }
        }
        self.spacing.wants_space = false;
    }

    fn space_before_value(&mut self) {
        if self.spacing.value() {
            self.text.push(' ');
        }
    }

    fn item(&mut self, w: &mut Writer, item: &Item, in_struct: bool) {
        let statement = match item {
            Item::Variable(variable) => {
                let value = self.value(variable.parameter);
                let parameter = self.def.parameters[variable.parameter];
                match parameter.printer() {
                    None if is_misprinted(parameter) => print_as_parsed(parameter, &value),
                    _ if variable.is_qualified => format!("odsPrinter << {value}"),
                    _ if in_struct && parameter.wrapped_enum().is_some() => {
                        format!("odsPrinter << {value}.getValue()")
                    }
                    Some(code) => self.placeholders.fill_for(code, &value),
                    None => format!("odsPrinter.printStrippedAttrOrType({value})"),
                }
            }
            Item::Custom(custom) => {
                let arguments = custom.arguments.iter().map(|argument| match argument {
                    Argument::Bound(index) | Argument::Ref(index) => self.value(*index),
                    Argument::Code(code) => self.placeholders.fill(code),
                });
                let arguments = arguments.collect::<Vec<_>>().join(", ");
                format!("print{}(odsPrinter, {arguments})", custom.name)
            }
        };
        self.line(w, statement + ";");
    }

    fn list(&mut self, w: &mut Writer, items: &[Item], with_names: bool) {
        if items.is_empty() {
            return;
        }
        if self.spacing.value() {
            let guard = self.guard(items.iter().flat_map(Item::bound));
            self.when(w, guard, |this, _| this.text.push(' '));
        }
        self.flush(w);
        w.block("{", "}", |w| {
            let brackets = if with_names { self.brackets(w, items) } else { Vec::new() };
            let mut started = Started::No;
            for (position, item) in items.iter().enumerate() {
                let guard = self.guard(item.bound());
                let is_certain = guard.is_none() || started == Started::Yes;
                let sets_separator = !is_certain && position + 1 < items.len();
                if sets_separator && started == Started::No {
                    w.line("const char *odsSeparator = \"\";");
                }
                self.when(w, guard, |this, w| {
                    this.start_entry(w, item, started, with_names);
                    match brackets.get(position) {
                        Some(brackets) => this.struct_value(w, item, brackets),
                        None => this.item(w, item, false),
                    }
                    if sets_separator {
                        w.line("odsSeparator = \", \";");
                    }
                });
                started = if is_certain { Started::Yes } else { Started::Maybe };
            }
        });
    }

    fn start_entry(&mut self, w: &mut Writer, item: &Item, started: Started, with_name: bool) {
        match started {
            Started::No => {}
            Started::Maybe => w.line("odsPrinter.getStream() << odsSeparator;"),
            Started::Yes => self.text.push_str(", "),
        }
        for index in item.bound().filter(|_| with_name) {
            self.text.extend([self.def.parameters[index].name, " = "]);
        }
    }

    /// Decides for each entry of a `struct`. The commas of a list would run into the next entry,
    /// and an empty one would leave no text.
    fn brackets(&self, w: &mut Writer, items: &[Item]) -> Vec<Brackets> {
        let variable = |at: usize| match items[at] {
            Item::Variable(Variable { parameter, .. }) => Some(parameter),
            Item::Custom(_) => None,
        };
        let list = |at| variable(at).filter(|&it| self.def.parameters[it].list_element().is_some());
        let guards: Vec<_> = items.iter().map(|item| self.guard(item.bound())).collect();
        let last_required = guards.iter().rposition(Option::is_none).unwrap_or(0);
        let may_be_last = |at: usize| at >= last_required;
        let may_be_followed = |at: usize| at + 1 < items.len();
        let is_fixed = |at: usize| {
            let needs = |it: usize| self.def.parameters[it].needs_brackets(self.features);
            may_be_followed(at) && variable(at).is_some_and(needs)
        };
        let first_in_doubt = (0..items.len()).find(|&at| {
            may_be_last(at) && may_be_followed(at) && !is_fixed(at) && list(at).is_some()
        });
        if let Some(first) = first_in_doubt {
            w.line("unsigned odsLast = 0;");
            for (at, guard) in guards.iter().enumerate().skip(first + 1) {
                w.line(format_args!("if ({}) odsLast = {at};", guard.as_deref().unwrap_or("true")));
            }
        }
        let decide = |at| {
            if is_fixed(at) {
                return Brackets::Always;
            }
            let Some(parameter) = list(at) else { return Brackets::Never };
            if !may_be_last(at) {
                return Brackets::Always;
            }
            let is_flat = self.def.parameters[parameter].is_flat_list();
            let followed = may_be_followed(at).then(|| format!("odsLast > {at}"));
            let empty = is_flat.then(|| format!("{}.empty()", self.value(parameter)));
            let tests: Vec<_> = followed.into_iter().chain(empty).collect();
            if tests.is_empty() { Brackets::Never } else { Brackets::If(tests.join(" || ")) }
        };
        (0..items.len()).map(decide).collect()
    }

    fn struct_value(&mut self, w: &mut Writer, item: &Item, brackets: &Brackets) {
        let bracket = |this: &mut Self, w: &mut Writer, text| match brackets {
            Brackets::Never => {}
            Brackets::Always => this.text.push(text),
            Brackets::If(test) => this.when(w, Some(test.clone()), |this, _| this.text.push(text)),
        };
        bracket(self, w, '[');
        self.item(w, item, true);
        bracket(self, w, ']');
    }

    /// What follows a group is spaced as if the second branch had been printed.
    fn group(&mut self, w: &mut Writer, group: &Group) {
        let guard = self.guard(group.anchor.iter().copied()).unwrap_or_default();
        let negation = if group.anchor_is_in_first { "" } else { "!" };
        self.line(w, format_args!("if ({negation}({guard})) {{"));
        let before = self.spacing;
        w.indented(|w| self.elements(w, &group.first));
        self.spacing = before;
        if !group.second.is_empty() {
            w.line("} else {");
            w.indented(|w| self.elements(w, &group.second));
        }
        w.line("}");
    }
}
