//! The entries of attributes, types and enums.

use super::entries::{constraint_anchor, def_anchor};
use super::markdown::{Page, code, text};
use super::{Style, op, traits};
use crate::ods::attr_type::Def;
use crate::ods::{Constraint, Enum};

pub(super) fn def(page: &mut Page, def: &Def, style: &Style) {
    let (kind, name) = def_anchor(def);
    page.anchor(kind, &name);
    page.section(code(def.cpp_class()), |page| {
        page.summary(def.summary());
        if let Some(mnemonic) = def.mnemonic() {
            let keyword = format!("{}{}.{mnemonic}", def.kind.pick('#', '!'), def.dialect.name());
            let by_hand = if def.parameters.is_empty() { "" } else { "..." };
            op::syntax(page, &keyword, def.assembly_format().unwrap_or(by_hand));
        }
        page.description(def.description());
        let rows = def.parameters.iter().map(|parameter| {
            // The default of an `OptionalParameter` is only C++'s way to say that it is absent.
            let is_absent = |cpp: &&str| {
                let made = cpp.strip_suffix("()");
                made == Some(parameter.storage_type()) || made == Some(parameter.cpp_type)
            };
            let default = parameter.default_value().filter(|cpp| !is_absent(cpp));
            let is_optional = parameter.is_optional() && default.is_none();
            [
                code(parameter.name) + if is_optional { " (optional)" } else { "" },
                style.entries.of_class(parameter.cpp_type, style.class(parameter.cpp_type)),
                code(parameter.syntax().unwrap_or("")),
                style.default(default, None),
                text(parameter.summary()),
            ]
        });
        page.table(["Parameter", "C++ type", "Syntax", "Default", "Description"], rows);
        traits::write(page, &def.traits, style);
        // A def without parameters has no verifier.
        if !def.parameters.is_empty() {
            traits::conditions(page, &def.traits);
        }
    });
}

pub(super) fn constraint(page: &mut Page, constraint: &Constraint) {
    let (summary, name) = (text(constraint.summary()), code(&constraint.as_written()));
    let (kind, anchor) = constraint_anchor(*constraint);
    page.anchor(kind, &anchor);
    // mlir-tblgen's heading is the summary, and links lead to that.
    page.section(if summary.is_empty() { &name } else { &summary }, |page| {
        page.fact("Constraint", [name.clone()]);
        page.description(constraint.description());
    });
}

pub(super) fn enumeration(page: &mut Page, it: Enum, style: &Style) {
    page.anchor("enum", &it.cpp_type());
    page.section(code(it.name()), |page| {
        page.summary(it.summary());
        page.fact("C++ type", [style.class(&it.cpp_type())]);
        if let Some(syntax) = it.flag_syntax() {
            page.paragraph(format_args!(
                "The cases are flags, joined by {}.",
                code(syntax.separator)
            ));
        }
        let rows = it
            .cases()
            .into_iter()
            .map(|case| [code(case.symbol()), case.value().to_string(), code(case.text())]);
        page.table(["Case", "Value", "Spelling"], rows);
    });
}
