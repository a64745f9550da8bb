//! `prop-dict` as `<key = value, ...>`. MLIR's `parseProperties` and `printProperties` find these
//! two methods by their names.

use super::parse_attribute::{BUILDER, PROPERTIES};
use super::printer::{print_property, print_spelled};
use super::prop_dict::{Entry, Member, conversion};
use super::{PARSE_RESULT, Subject, parse_method};
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::{Class, Helpers, Method, substitute};
use crate::generate::writer::Writer;
use crate::ods::format::{Form, Spelling};
use crate::ods::{Attribute, Property};

pub(super) fn add_methods(subject: &Subject<'_, '_>, helpers: &Helpers, class: &mut Class) {
    let parse = parse_method("parsePropertiesFromKeyValueList");
    class.add(helpers.implement(parse, |w| subject.write_keyed_parser(w)));

    if subject.op.has_properties() && !subject.op.hooks().properties_printer {
        let print = Method::new("void", "_odsPrintPropertiesAsKeyValueList")
            .static_()
            .param("::mlir::MLIRContext *", "_odsContext")
            .param("::mlir::OpAsmPrinter &", "_odsPrinter")
            .param("const Properties &", "prop")
            .param("::mlir::ArrayRef<::llvm::StringRef>", "elidedProps");
        class.add(helpers.implement(print, |w| subject.write_keyed_printer(w)));
    }
}

/// Whether its key alone says that it is set.
fn is_flag(property: Property<'_>) -> bool {
    property.constraint().is_unit() && property.constraint().default_value() == Some("false")
}

/// Whether its own commas would be taken for those between the entries.
fn needs_brackets(attribute: Attribute<'_>) -> bool {
    matches!(attribute.constraint().spelling(Form::Keyed), Spelling::Flags(of) if of.has_commas())
}

impl Subject<'_, '_> {
    fn write_keyed_parser(&self, w: &mut Writer) {
        let entries = self.entries();
        w.line(format_args!("Properties &prop = {PROPERTIES};"));
        w.block(
            "auto odsFromDictionary = [&](::mlir::Attribute attr, _ods::EmitError emitError) {",
            "};",
            |w| {
                w.line("return setPropertiesFromParsedAttr(prop, attr, emitError);");
            },
        );
        w.block(
            format_args!(
                "auto odsReadValue = [&](const _ods::FoundKey &odsKey) -> {PARSE_RESULT} {{"
            ),
            "};",
            |w| {
                Steps::write(w, |steps| {
                    for (position, entry) in entries.iter().enumerate() {
                        steps.block(format_args!("if (odsKey.position == {position})"), |steps| {
                            self.read_entry(steps, entry)
                        });
                    }
                    steps.line("return ::mlir::success();");
                });
            },
        );
        let keys = entries.iter().map(|entry| {
            let kind = match entry.member {
                _ if !entry.is_required => "nullptr",
                Member::Attribute(_) => "\"attribute\"",
                Member::Sizes | Member::Property(_) => "\"property\"",
            };
            format!("{{\"{}\", {kind}, {}}}", entry.name, self.stands_alone(entry.member))
        });
        let keys = Vec::from_iter(keys).join(", ");
        w.line(format_args!(
            "return ::mlir::failure(_ods::readKeyed(parser, result, {{{keys}}}, odsFromDictionary, odsReadValue));"
        ));
    }

    fn stands_alone(&self, member: Member) -> bool {
        match member {
            Member::Sizes => false,
            Member::Property(index) => is_flag(self.op.properties()[index]),
            Member::Attribute(index) => self.op.attributes()[index].constraint().is_unit(),
        }
    }

    fn read_entry(&self, steps: &mut Steps<'_>, &Entry { name, member, .. }: &Entry<'_>) {
        if self.stands_alone(member) {
            let is_property = matches!(member, Member::Property(_));
            let unit =
                if is_property { "true".to_owned() } else { format!("{BUILDER}.getUnitAttr()") };
            steps.block("if (!odsKey.hasValue)", |steps| {
                steps.line(format_args!("prop.{name} = {unit};"));
                steps.line("return ::mlir::success();");
            });
        }
        match member {
            Member::Sizes => {
                steps.fail_if(format!("_ods::readKeyedSizes(parser, odsKey, prop.{name})"))
            }
            Member::Property(index) => match self.op.properties()[index] {
                property if property.constraint().has_default_parser() => steps.fail_if(format!(
                    "_ods::readKeyedProperty(parser, odsKey, prop.{name}, {})",
                    conversion(property)
                )),
                _ => self.read_property(steps, index),
            },
            Member::Attribute(index) => {
                let attribute = self.op.attributes()[index];
                let storage = attribute.constraint().storage_type();
                steps.line(format_args!("{storage} {};", self.attribute_local(index)));
                if needs_brackets(attribute) {
                    steps.fail_if("parser.parseLSquare()");
                }
                self.read_attribute(steps, index, Form::Keyed, false);
                if needs_brackets(attribute) {
                    steps.fail_if("parser.parseRSquare()");
                }
            }
        }
    }

    /// It knows even what the format has elsewhere, since the caller says what to leave out.
    fn write_keyed_printer(&self, w: &mut Writer) {
        w.line("_ods::KeyedPrinter odsList{_odsPrinter, elidedProps};");
        for name in self.uncounted_sizes() {
            w.line(format_args!("odsList.sizes(\"{name}\", prop.{name});"));
        }
        for &property in self.op.properties() {
            let name = property.name();
            if is_flag(property) {
                w.line(format_args!("if (prop.{name}) odsList.flag(\"{name}\");"));
            } else {
                w.block(format_args!("if (odsList.key(\"{name}\")) {{"), "}", |w| {
                    write_property(w, property)
                });
            }
        }
        for &attribute in self.op.stored_attributes() {
            let name = attribute.name();
            if attribute.constraint().is_unit() {
                w.line(format_args!("if (prop.{name}) odsList.flag(\"{name}\");"));
            } else {
                w.block(format_args!("if (prop.{name} && odsList.key(\"{name}\")) {{"), "}", |w| {
                    write_attribute(w, attribute)
                });
            }
        }
        w.line("odsList.close();");
    }
}

/// A property whose `FieldParser` would read past its value, or that has none, is an attribute.
fn write_property(w: &mut Writer, property: Property<'_>) {
    let storage = format!("prop.{}", property.name());
    let own = print_property(property, &storage, "_odsContext");
    if !property.constraint().has_default_parser() {
        return w.line(own);
    }
    let ty = property.constraint().storage_type();
    w.line(format_args!(
        "if constexpr (::mlir::detail::HasKeyValueFieldParser<{ty}>::value) {own}"
    ));
    w.block("else {", "}", |w| {
        let values = [("_storage", storage.as_str()), ("_ctxt", "_odsContext")];
        let code = substitute(property.constraint().code().to_attribute, &values);
        w.line(format_args!(
            "_odsPrinter.printAttribute([&]() -> ::mlir::Attribute {{\n{code};\n}}());"
        ));
    });
}

fn write_attribute(w: &mut Writer, attribute: Attribute<'_>) {
    let (constraint, storage) = (attribute.constraint(), format!("prop.{}", attribute.name()));
    let spelling = constraint.spelling(Form::Keyed);
    let value = match spelling {
        Spelling::Case(_) | Spelling::Flags(_) => substitute(
            constraint.base().storage_conversion().unwrap_or("$_self.getValue()"),
            &[("_self", &storage)],
        ),
        _ => storage,
    };
    let bracket = |w: &mut Writer, text: &str| {
        if needs_brackets(attribute) {
            w.line(format_args!("_ods::printText(_odsPrinter, \"{text}\");"));
        }
    };
    bracket(w, "[");
    w.line(format_args!("{};", print_spelled(constraint, spelling, &value)));
    bracket(w, "]");
}
