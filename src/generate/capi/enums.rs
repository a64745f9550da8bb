//! The C enums, and the functions of an enum that is an integer attribute itself.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::api::{Api, Function, Section};
use super::names::{Names, identifier};
use crate::generate::binding::{Value, ValueKind, path};
use crate::generate::cpp::literal;
use crate::generate::writer::Writer;
use crate::ods::Enum;
use crate::ods::attr_type::Kind;
use crate::ods::text::naming::upper_camel;

/// The enums of an API, by their C++ names.
pub(super) struct Enums<'r>(IndexMap<String, CEnum<'r>>);

struct CEnum<'r> {
    enumeration: Enum<'r>,
    name: String,
    cases: Vec<(String, u64)>,
}

/// The enum that a value is, or is made of.
pub(super) fn held_by<'r>(value: &Value<'r>) -> Option<Enum<'r>> {
    match &value.kind {
        ValueKind::Enum(enumeration) => Some(*enumeration),
        ValueKind::Array(inner) | ValueKind::Optional(inner) => held_by(inner),
        _ => None,
    }
}

impl<'r> Enums<'r> {
    pub fn new(enums: impl Iterator<Item = Enum<'r>>, names: &mut Names) -> Self {
        let mut all = IndexMap::new();
        for enumeration in enums {
            all.entry(path(&enumeration.cpp_type())).or_insert_with(|| CEnum {
                enumeration,
                name: names.enumeration(enumeration.name()),
                cases: Vec::new(),
            });
        }
        // Where a type and a case would share a name, the type keeps it.
        for it in all.values_mut() {
            for (case, cpp) in it.enumeration.cases().iter().zip(it.enumeration.cpp_cases()) {
                let name = names.claim(&format!("{}{}", it.name, upper_camel(case.symbol())));
                it.cases.push((name, cpp.value));
            }
        }
        Enums(all)
    }

    /// The C type, and the C++ that makes an optional of `cpp_type` from `$_self` of that type.
    pub fn reader(&self, enumeration: Enum, cpp_type: &str) -> (&str, String) {
        let name = &self.0[&path(&enumeration.cpp_type())].name;
        let test = format!("::tdr_capi::is{name}, {}", literal(name));
        (name, format!("_call.enumeration<{cpp_type}>($_self, {test})"))
    }

    pub fn add_types(&self, api: &mut Api) {
        for (cpp_name, it) in &self.0 {
            let CEnum { enumeration, name, .. } = it;
            // Two files of one dialect may both have the enum.
            let guarded = |part: &str, text: String| {
                let guard = identifier(&format!("TDR_CAPI_{part}_{name}_{cpp_name}"));
                format!("#ifndef {guard}\n#define {guard}\n{text}#endif\n")
            };
            let is_wanted = api.wants(&[name, enumeration.name(), enumeration.record().name()]);
            api.sections.push(Section {
                title: format!("The enum `{cpp_name}`"),
                summary: enumeration.summary().to_owned(),
                declarations: if is_wanted {
                    guarded("ENUM", it.declaration())
                } else {
                    String::new()
                },
                definitions: guarded("TEST", it.test()),
                functions: Vec::new(),
            });
        }
    }

    pub fn add_attribute(&self, it: Enum, class: &str, names: &mut Names, api: &mut Api) {
        let (c_type, read) = self.reader(it, "uint64_t");
        let (width, read) = (it.bit_width().unwrap_or(32), read.replace("$_self", "value"));
        let test = Function::new(
            names.test(Kind::Attr, class),
            &format!("Returns whether `attr` is an integer attribute that holds a `{c_type}`."),
            "bool",
            &[("MlirAttribute", "attr")],
            format!("::tdr_capi::holdsCase(attr, {width}, ::tdr_capi::is{c_type})"),
        );
        let [get, checked] =
            [("Get", ("MlirContext", "ctx")), ("GetChecked", ("MlirLocation", "loc"))].map(
                |(verb, place)| {
                    let comment = "Creates the attribute, or reports an error and returns null.";
                    let result = format!(
                        "_call.isReady() ? _call.integerAttr({width}, {read}) : MlirAttribute{{}}"
                    );
                    let (name, parameters) =
                        (names.function(class, verb), [place, (c_type, "value")]);
                    let mut function =
                        Function::new(name, comment, "MlirAttribute", &parameters, result);
                    function.body.insert(0, format!("::tdr_capi::Call _call({});", place.1));
                    function
                },
            );
        let number = "::llvm::cast<::mlir::IntegerAttr>(::unwrap(attr)).getValue().getZExtValue()";
        let value = Function::new(
            names.function(class, "GetValue"),
            "Returns the value.",
            c_type,
            &[("MlirAttribute", "attr")],
            format!("static_cast<{c_type}>({number})"),
        );
        let mut functions = vec![test, get, checked, value];
        functions.retain(|function| api.wants(&[&function.name, class]));
        let (title, summary) = (format!("The attribute `{class}`"), it.summary().to_owned());
        api.sections.push(Section { title, summary, functions, ..Section::default() });
    }
}

impl CEnum<'_> {
    /// The constants of a C11 enum must fit an `int`, and C++ does not let an enum's flags combine.
    /// So such a type is an integer, and a constant that is too large is a macro.
    fn declaration(&self) -> String {
        let CEnum { enumeration, name, cases } = self;
        let (small, large): (Vec<_>, Vec<_>) =
            cases.iter().partition(|(_, value)| i32::try_from(*value).is_ok());
        let is_wide = enumeration.bit_width().is_some_and(|width| width > 32)
            || large.iter().any(|(_, value)| u32::try_from(*value).is_err());
        let width = if is_wide { 64 } else { 32 };
        let mut w = Writer::new("  ");
        let list = |w: &mut Writer| {
            small.iter().for_each(|(case, value)| w.line(format_args!("{case} = {value},")));
        };
        if !enumeration.is_bit_enum() && large.is_empty() && !small.is_empty() {
            w.block(format_args!("typedef enum {name} {{"), format_args!("}} {name};"), list);
        } else {
            w.line(format_args!("typedef uint{width}_t {name};"));
            if !small.is_empty() {
                w.block("enum {", "};", list);
            }
        }
        for (case, value) in large {
            w.line(format_args!("#define {case} UINT{width}_C({value:#x})"));
        }
        w.finish()
    }

    /// The C++ function that tells whether a number is a value of the enum.
    fn test(&self) -> String {
        let values = BTreeSet::from_iter(self.cases.iter().map(|(_, value)| *value));
        let mut w = Writer::new("  ");
        w.line("namespace {\nnamespace tdr_capi {");
        w.block(
            format_args!("[[maybe_unused]] bool is{}(uint64_t value) {{", self.name),
            "}",
            |w| {
                if self.enumeration.is_bit_enum() || values.is_empty() {
                    let all = values.iter().fold(0, |all, flags| all | flags);
                    return w.line(format_args!("return (value & ~UINT64_C({all:#x})) == 0;"));
                }
                w.line("switch (value) {");
                values.iter().for_each(|value| w.line(format_args!("case {value}u:")));
                w.indented(|w| w.line("return true;"));
                w.line("}");
                w.line("return false;");
            },
        );
        w.line("} // namespace tdr_capi\n} // namespace");
        w.finish()
    }
}
