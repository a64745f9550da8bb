//! What users know about hand-written parsers, and tdr cannot.

use std::str::FromStr;

use indexmap::IndexMap;

use crate::diagnostic::Diagnostic;
use crate::generate::options;
use crate::ods::attr_type::{Def, Element, Item, Parameter, Syntax};

options! {
    pub(crate) struct HandWritten {
        /// python, julia: `custom` directives and parameter defs whose C++ reads a value in its
        /// usual syntax, bare or in brackets, as in "MyType=_ MyDims=[_]"
        reads_as: ReadsAs = "reads-as" Text("RULES");
    }
}

/// An opening and a closing bracket, or two empty texts.
pub(super) type Brackets = (&'static str, &'static str);

pub(super) const BARE: Brackets = ("", "");
pub(super) const SQUARE: Brackets = ("[", "]");

/// The brackets, by the name of a directive or of a parameter's def or class.
#[derive(Default)]
pub(crate) struct ReadsAs(IndexMap<String, Brackets>);

impl FromStr for ReadsAs {
    type Err = String;

    fn from_str(rules: &str) -> Result<Self, String> {
        let read = |rule: &str| {
            let (name, form) = rule.split_once('=').filter(|(name, _)| !name.is_empty())?;
            let mut all = [BARE, SQUARE, ("(", ")"), ("{", "}"), ("<", ">")].into_iter();
            Some((name.to_owned(), all.find(|it| form.split_once('_') == Some(*it))?))
        };
        let error =
            |rule| format!("`{rule}` is not NAME=_, NAME=[_], NAME=(_), NAME={{_}} or NAME=<_>");
        let all = rules.split_whitespace().map(|rule| read(rule).ok_or_else(|| error(rule)));
        all.collect::<Result<_, _>>().map(ReadsAs)
    }
}

impl ReadsAs {
    pub(super) fn of_directive(&self, name: &str) -> Option<Brackets> {
        self.0.get(name).copied()
    }

    pub(super) fn of_parameter(&self, parameter: Parameter) -> Option<Brackets> {
        self.0.iter().find(|(name, _)| is_named(parameter, name)).map(|(_, &brackets)| brackets)
    }

    /// A warning for each rule that names nothing in these defs.
    pub(super) fn unused(&self, defs: &[&Def]) -> impl Iterator<Item = Diagnostic> {
        let has = |def: &Def, name: &str| {
            def.parameters.iter().any(|&it| is_named(it, name))
                || matches!(&def.syntax, Syntax::Format(format) if has_directive(format, name))
        };
        self.0.keys().filter(move |name| !defs.iter().any(|def| has(def, name))).map(|name| {
            Diagnostic::warning(format!(
                "the option `reads-as` names `{name}`, which no attribute or type uses"
            ))
        })
    }
}

fn is_named(parameter: Parameter, name: &str) -> bool {
    parameter.record().is_some_and(|record| record.name() == name || record.is_a(name))
}

fn has_directive(elements: &[Element], name: &str) -> bool {
    elements.iter().any(|element| match element {
        Element::Group(it) => has_directive(&it.first, name) || has_directive(&it.second, name),
        _ => element.items().iter().any(|it| matches!(it, Item::Custom(it) if it.name == name)),
    })
}
