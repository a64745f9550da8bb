//! The body of `parse` for an assembly format.

use std::fmt::Display;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::placeholders::{Placeholders, names_in};
use crate::emit::cpp::{literal, qualified};
use crate::emit::writer::Writer;
use crate::ods::attr_type::{Argument, Custom, Def, Element, Group, Item, Kind, Parameter};
use crate::ods::format::Literal;

pub(super) fn write(w: &mut Writer, def: &Def, elements: &[Element]) {
    let mut named = vec![
        ("_parser", "odsParser".to_owned()),
        ("_ctxt", "odsParser.getContext()".to_owned()),
        ("_builder", "odsBuilder".to_owned()),
    ];
    named.extend((def.kind == Kind::Attr).then(|| ("_type", "odsType".to_owned())));
    named.extend(def.parameters.iter().map(|it| (it.name, format!("(*{})", slot(*it)))));
    let parser = Parser { def, placeholders: Placeholders::new(named), mentioned: mentioned(def) };

    w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(odsParser.getContext());");
    w.line("[[maybe_unused]] ::llvm::SMLoc odsLoc = odsParser.getCurrentLocation();");
    for &parameter in &def.parameters {
        w.line(format_args!(
            "::mlir::FailureOr<{}> {};",
            parameter.storage_type(),
            slot(parameter)
        ));
        if parameter.is_self_type {
            parser.self_type(w, parameter);
        }
    }
    parser.elements(w, elements);
    parser.result(w);
}

/// The variable that holds a parameter once it is parsed.
fn slot(parameter: Parameter) -> String {
    format!("_result_{}", parameter.name)
}

/// The optional parameters that another one's C++ uses, in order.
fn mentioned(def: &Def) -> Vec<usize> {
    let all = &def.parameters;
    let codes = all.iter().flat_map(|it| [it.default_value(), Some(it.convert_from_storage())]);
    let names: FxHashSet<_> = codes.flatten().flat_map(names_in).collect();
    (0..all.len()).filter(|&at| all[at].is_optional() && names.contains(all[at].name)).collect()
}

fn return_if(w: &mut Writer, condition: impl Display, value: impl Display) {
    w.line(format_args!("if ({condition})"));
    w.indented(|w| w.line(format_args!("return {value};")));
}

/// The call that parses a literal. `how` is `parse` or `parseOptional`.
fn literal_call(how: &str, token: Literal) -> String {
    match token.punctuation_name() {
        Some(name) => format!("odsParser.{how}{name}()"),
        None => format!("odsParser.{how}Keyword({})", literal(token.text())),
    }
}

struct Parser<'a, 'r> {
    def: &'a Def<'r>,
    placeholders: Placeholders<'r>,
    mentioned: Vec<usize>,
}

impl<'r> Parser<'_, 'r> {
    /// Returns with an error if `condition` holds, at `place` or else at the next token.
    fn fail_if(&self, w: &mut Writer, condition: impl Display, place: &str, message: &str) {
        let message = literal(message);
        let comma = if place.is_empty() { "" } else { ", " };
        return_if(w, condition, format_args!("_ods::fail(odsParser{comma}{place}, {message})"));
    }

    fn self_type(&self, w: &mut Writer, parameter: Parameter) {
        if !parameter.is_optional() {
            self.fail_if(w, "!odsType", "odsLoc", "expected a trailing type");
        }
        w.block("if (odsType) {", "}", |w| {
            let ty = parameter.storage_type();
            w.line(format_args!("auto odsSelfType = ::llvm::dyn_cast<{ty}>(odsType);"));
            self.fail_if(w, "!odsSelfType", "odsLoc", "invalid kind of type specified");
            w.line(format_args!("{} = odsSelfType;", slot(parameter)));
        });
    }

    fn elements(&self, w: &mut Writer, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Literal(token) => return_if(w, literal_call("parse", *token), "{}"),
                Element::Whitespace(_) => {}
                Element::Item(item) => self.item(w, item),
                Element::Params(items) => self.params(w, items),
                Element::Struct(items) => self.struct_(w, items),
                Element::Group(group) => self.group(w, group),
            }
        }
    }

    fn item(&self, w: &mut Writer, item: &Item) {
        match item {
            Item::Variable(variable) => self.variable(w, self.def.parameters[variable.parameter]),
            Item::Custom(custom) => w.block("{", "}", |w| {
                let required: Vec<_> = self.bound(item).filter(|it| !it.is_optional()).collect();
                if !required.is_empty() {
                    w.line("::llvm::SMLoc odsCustomLoc = odsParser.getCurrentLocation();");
                }
                let call = self.custom_call(w, custom);
                return_if(w, format_args!("::mlir::failed({call})"), "{}");
                for parameter in required {
                    let message =
                        format!("custom parser failed to parse parameter '{}'", parameter.name);
                    let is_missing = format!("::mlir::failed({})", slot(parameter));
                    self.fail_if(w, is_missing, "odsCustomLoc", &message);
                }
            }),
        }
    }

    fn bound(&self, item: &Item) -> impl Iterator<Item = Parameter<'r>> {
        item.bound().map(|index| self.def.parameters[index])
    }

    fn variable(&self, w: &mut Writer, parameter: Parameter) {
        let value = match parameter.parser() {
            Some(code) => self.placeholders.fill(code),
            None => format!("::mlir::FieldParser<{}>::parse(odsParser)", parameter.storage_type()),
        };
        self.store(w, parameter, &value);
    }

    /// `value` is the C++ that parses the parameter.
    fn store(&self, w: &mut Writer, parameter: Parameter, value: &str) {
        let dialect = parameter.dialect().map(|it| qualified(it.cpp_namespace(), &it.cpp_class()));
        if let Some(dialect) = dialect.filter(|dialect| dialect != "::mlir::BuiltinDialect") {
            w.line(format_args!("odsParser.getContext()->getOrLoadDialect<{dialect}>();"));
        }
        let slot = slot(parameter);
        w.line(format_args!("{slot} = {value};"));
        let (owner, Parameter { name, cpp_type, .. }) = (self.def.record.name(), parameter);
        let message =
            format!("failed to parse {owner} parameter '{name}' which is to be a `{cpp_type}`");
        self.fail_if(w, format_args!("::mlir::failed({slot})"), "", &message);
    }

    /// Writes what must precede the call of a custom directive, and gives the call.
    fn custom_call(&self, w: &mut Writer, custom: &Custom) -> String {
        let mut call = format!("parse{}(odsParser", custom.name);
        for argument in &custom.arguments {
            let text = match *argument {
                Argument::Bound(index) => {
                    let slot = slot(self.def.parameters[index]);
                    format!("::mlir::detail::unwrapForCustomParse({slot})")
                }
                Argument::Ref(index) => {
                    self.default_the_mentioned(w, 0..index);
                    self.default_if_absent(w, self.def.parameters[index]);
                    format!("*{}", slot(self.def.parameters[index]))
                }
                Argument::Code(ref code) => self.placeholders.fill(code),
            };
            call.extend([", ", &text]);
        }
        call + ")"
    }

    fn default_if_absent(&self, w: &mut Writer, parameter: Parameter) {
        let Some(default) = parameter.default_value() else { return };
        let (slot, default) = (slot(parameter), self.placeholders.fill(default));
        w.line(format_args!("if (::mlir::failed({slot}))"));
        w.indented(|w| w.line(format_args!("{slot}.emplace({default});")));
    }

    /// Gives a value to each of these parameters that another one's C++ uses.
    fn default_the_mentioned(&self, w: &mut Writer, among: Range<usize>) {
        let from = self.mentioned.partition_point(|&index| index < among.start);
        for &index in self.mentioned[from..].iter().take_while(|&&index| index < among.end) {
            self.default_if_absent(w, self.def.parameters[index]);
        }
    }

    /// Commas are required up to the last required parameter. None follows an absent value.
    fn params(&self, w: &mut Writer, items: &[Item]) {
        let indices: Vec<_> = items.iter().flat_map(Item::bound).collect();
        let last_required = indices.iter().rposition(|&it| !self.def.parameters[it].is_optional());
        let mut defaulted = 0;
        w.block("do {", "} while (false);", |w| {
            for (position, &index) in indices.iter().enumerate() {
                let parameter = self.def.parameters[index];
                self.variable(w, parameter);
                if position + 1 == indices.len() {
                    break;
                }
                let mut guard = String::new();
                if parameter.is_optional() {
                    self.default_the_mentioned(w, std::mem::replace(&mut defaulted, index)..index);
                    let value = format!("(*{})", slot(parameter));
                    guard = self.placeholders.is_present(parameter, &value) + " && ";
                }
                if Some(position) < last_required {
                    return_if(w, format_args!("{guard}odsParser.parseComma()"), "{}");
                } else {
                    w.line(format_args!("if ({guard}odsParser.parseOptionalComma())"));
                    w.indented(|w| w.line("break;"));
                }
            }
        });
    }

    fn struct_(&self, w: &mut Writer, items: &[Item]) {
        let keys: Vec<_> = items.iter().flat_map(|item| self.bound(item)).collect();
        if keys.is_empty() {
            return;
        }
        let size = keys.len();
        let required = keys.iter().filter(|key| !key.is_optional()).count();
        w.block("{", "}", |w| {
            w.block(format_args!("_ods::StructKey odsKeys[] = {{"), "};", |w| {
                for key in &keys {
                    w.line(format_args!(
                        "{{{}, {}, false}},",
                        literal(key.name),
                        !key.is_optional()
                    ));
                }
            });
            w.line(format_args!(
                "_ods::StructParser odsStruct{{odsParser, odsKeys, {size}, {required}}};"
            ));
            w.block("while (odsStruct.next()) {", "}", |w| {
                w.block("switch (odsStruct.current) {", "}", |w| {
                    for (index, item) in items.iter().enumerate() {
                        w.block(format_args!("case {index}: {{"), "} break;", |w| {
                            self.struct_value(w, item)
                        });
                    }
                });
            });
            return_if(w, "odsStruct.hasFailed", "{}");
        });
    }

    fn struct_value(&self, w: &mut Writer, item: &Item) {
        match (item, self.bound(item).next()) {
            (Item::Variable(_), Some(list)) if list.list_element().is_some() => {
                let (ty, is_flat) = (list.storage_type(), list.is_flat_list());
                self.store(w, list, &format!("odsStruct.list<{ty}>({is_flat})"));
            }
            _ => self.item(w, item),
        }
    }

    fn group(&self, w: &mut Writer, group: &Group) {
        let start = group.first.iter().position(Element::is_parsed).unwrap_or_default();
        let Some((guard, rest)) = group.first[start..].split_first() else { return };
        let is_found = match guard {
            Element::Item(Item::Variable(variable)) => {
                let parameter = self.def.parameters[variable.parameter];
                self.variable(w, parameter);
                let differs = self.placeholders.is_present(parameter, "odsValue");
                let slot = slot(parameter);
                format!("_ods::isFound(*{slot}, [&](auto &odsValue) {{ return {differs}; }})")
            }
            Element::Item(Item::Custom(custom)) => {
                format!("auto odsFound = {}; odsFound.has_value()", self.custom_call(w, custom))
            }
            Element::Literal(token) => format!("!{}", literal_call("parseOptional", *token)),
            // The format's own checks let nothing else start a group.
            _ => return,
        };
        w.line(format_args!("if ({is_found}) {{"));
        w.indented(|w| {
            if matches!(guard, Element::Item(Item::Custom(_))) {
                return_if(w, "::mlir::failed(*odsFound)", "{}");
            }
            self.elements(w, rest);
        });
        if !group.second.is_empty() {
            w.line("} else {");
            w.indented(|w| self.elements(w, &group.second));
        }
        w.line("}");
    }

    fn result(&self, w: &mut Writer) {
        self.default_the_mentioned(w, 0..self.def.parameters.len());
        let class = self.def.cpp_class();
        let mut call = if self.def.is_verified() {
            format!("{class}::getChecked(_ods::ErrorAt{{odsParser, odsLoc}}, ")
        } else {
            format!("{class}::get(")
        };
        call.push_str("odsParser.getContext()");
        for &parameter in &self.def.parameters {
            let slot = slot(parameter);
            let stored = match parameter.default_value() {
                Some(default) => format!("{slot}.value_or({})", self.placeholders.fill(default)),
                None => format!("(*{slot})"),
            };
            let value = self.placeholders.fill_for(parameter.convert_from_storage(), &stored);
            call.push_str(&format!(",\n      _ods::As<{}>({value})", parameter.cpp_type));
        }
        w.line(format_args!("return {call});"));
    }
}
