//! Reading attributes and properties, and storing them in the op's state.

use super::{PARSE_RESULT, Subject};
use crate::generate::cpp::op::string_ref;
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::substitute::build_attribute;
use crate::generate::cpp::{literal, substitute};
use crate::ods::Enum;
use crate::ods::format::{Element, Form, Kind, Spelling};

pub(super) const BUILDER: &str = "parser.getBuilder()";
pub(super) const PROPERTIES: &str = "_ods::propertiesIn<Properties>(result)";

impl Subject<'_, '_> {
    pub(super) fn read_attribute(
        &self,
        steps: &mut Steps<'_>,
        index: usize,
        form: Form,
        is_optional: bool,
    ) {
        let constraint = self.op.attributes()[index].constraint();
        let local = self.attribute_local(index);
        let ty = constraint.value_type_builder().unwrap_or("::mlir::Type()");
        let ty = substitute(ty, &[("_builder", BUILDER)]);
        match (constraint.spelling(form), is_optional) {
            (Spelling::Case(of), _) => {
                return steps.block("", |steps| self.read_case(steps, index, of, is_optional));
            }
            (Spelling::Flags(of), _) => {
                return steps.block("", |steps| self.read_flags(steps, index, of, is_optional));
            }
            (Spelling::Symbol, true) => {
                steps.line(format_args!("(void)parser.parseOptionalSymbolName({local});"));
            }
            (Spelling::Symbol, false) => steps.fail_if(format!("parser.parseSymbolName({local})")),
            (_, true) => {
                steps.fail_if(format!(
                    "_ods::isBroken(parser.parseOptionalAttribute({local}, {ty}))"
                ));
            }
            (Spelling::Full, false) => {
                steps.fail_if(format!("parser.parseAttribute({local}, {ty})"))
            }
            (Spelling::Stripped, false) => {
                steps.fail_if(format!("parser.parseCustomAttributeWithFallback({local}, {ty})"));
            }
        }
        self.store_attribute(steps, index, is_optional);
    }

    fn read_case(&self, steps: &mut Steps<'_>, index: usize, of: Enum<'_>, is_optional: bool) {
        self.read_first_case(steps, "readEnumCase", index, of, is_optional);
        steps.block("if (!odsCase.text.empty())", |steps| {
            self.look_up_case(steps, index, of);
            self.store_case(steps, index, "*odsValue");
        });
    }

    fn read_flags(&self, steps: &mut Steps<'_>, index: usize, of: Enum<'_>, is_optional: bool) {
        self.read_first_case(steps, "readFirstFlag", index, of, is_optional);
        steps.block("if (!odsCase.text.empty())", |steps| {
            steps.line(format_args!("{}::{} odsFlags{{}};", of.cpp_namespace(), of.name()));
            steps.block("for (;;)", |steps| {
                self.look_up_case(steps, index, of);
                steps.line("odsFlags = odsFlags | *odsValue;");
                let separator = if of.has_commas() { "Comma" } else { "VerticalBar" };
                steps.line(format_args!("if (parser.parseOptional{separator}()) break;"));
                steps.fail_if("parser.parseKeyword(&odsCase.text)");
            });
            self.store_case(steps, index, "odsFlags");
        });
    }

    /// Fills `odsCase`, whose text stays empty if an optional attribute is absent.
    fn read_first_case(
        &self,
        steps: &mut Steps<'_>,
        helper: &str,
        index: usize,
        of: Enum<'_>,
        is_optional: bool,
    ) {
        let name = self.op.attributes()[index].name();
        let if_absent = if is_optional {
            "nullptr".to_owned()
        } else {
            let cases = of.cases().iter().map(|case| case.text()).collect::<Vec<_>>().join(", ");
            literal(&format!(
                "expected string or keyword containing one of the following enum values \
                 for attribute '{name}' [{cases}]"
            ))
            .to_string()
        };
        let mut keywords = "{}";
        if let list @ [_, ..] = &Vec::from_iter(of.keywords().into_iter().map(string_ref))[..] {
            let list = list.join(", ");
            steps.line(format_args!(
                "static constexpr ::llvm::StringRef odsKeywords[] = {{{list}}};"
            ));
            keywords = "odsKeywords";
        }
        steps.line("_ods::EnumCase odsCase;");
        steps.fail_if(format!("_ods::{helper}(parser, odsCase, {keywords}, {if_absent})"));
    }

    fn look_up_case(&self, steps: &mut Steps<'_>, index: usize, of: Enum<'_>) {
        let ([from_text, _], name) = (of.text_functions(), self.op.attributes()[index].name());
        steps.line(format_args!("auto odsValue = {from_text}(odsCase.text);"));
        steps.reject_if("!odsValue", format!("_ods::rejectEnumCase(parser, odsCase, \"{name}\")"));
    }

    fn store_case(&self, steps: &mut Steps<'_>, index: usize, value: &str) {
        let built =
            build_attribute(self.op.attributes()[index].constraint().base(), BUILDER, value);
        steps.line(format_args!(
            "{} = {};",
            self.attribute_local(index),
            built.unwrap_or_default()
        ));
        self.store_attribute(steps, index, false);
    }

    pub(super) fn store_attribute(&self, steps: &mut Steps<'_>, index: usize, may_be_null: bool) {
        let local = self.attribute_local(index);
        let guard = if may_be_null { format!("if ({local}) ") } else { String::new() };
        steps.line(guard + &self.assignment(self.op.attributes()[index].name(), &local));
    }

    /// The statement that gives the op's attribute `name` a value.
    pub(super) fn assignment(&self, name: &str, value: &str) -> String {
        if self.op.uses_dictionary() {
            format!("result.addAttribute(\"{name}\", {value});")
        } else {
            format!("{PROPERTIES}.{name} = {value};")
        }
    }

    pub(super) fn set_unit(&self, steps: &mut Steps<'_>, unit: &Element<'_>) {
        match unit.kind {
            Kind::Attribute { index, .. } => {
                steps.line(format_args!(
                    "{} = {BUILDER}.getUnitAttr();",
                    self.attribute_local(index)
                ));
                self.store_attribute(steps, index, false);
            }
            Kind::Property(index) => {
                steps.line(format_args!(
                    "{PROPERTIES}.{} = true;",
                    self.op.properties()[index].name()
                ));
            }
            _ => {}
        }
    }

    pub(super) fn read_property(&self, steps: &mut Steps<'_>, index: usize) {
        let property = self.op.properties()[index];
        let (name, constraint) = (property.name(), property.constraint());
        let call = self.property_parser(index, constraint.code().parser, PARSE_RESULT);
        let message =
            format!("invalid value for property {name}, expected {}", constraint.summary());
        steps.block("", |steps| {
            steps.line("::llvm::SMLoc odsLoc = parser.getCurrentLocation();");
            steps.reject_if(call, format!("_ods::reject(parser, odsLoc, {})", literal(&message)));
        });
    }

    /// An expression that reads the property and gives an `OptionalParseResult`.
    pub(super) fn optional_property_parser(&self, index: usize) -> String {
        let syntax = self.op.properties()[index].constraint().code();
        let code = syntax.optional_parser.unwrap_or(syntax.parser);
        self.property_parser(index, code, "::mlir::OptionalParseResult")
    }

    fn property_parser(&self, index: usize, code: &str, returns: &str) -> String {
        let property = self.op.properties()[index];
        let (name, storage) = (property.name(), property.constraint().storage_type());
        let values =
            [("_parser", "parser"), ("_ctxt", "parser.getContext()"), ("_storage", "propStorage")];
        let code = substitute(code, &values);
        format!(
            "[&]({storage} &propStorage) -> {returns} {{\n{code}\nreturn ::mlir::success();\n\
             }}({PROPERTIES}.{name})"
        )
    }
}
