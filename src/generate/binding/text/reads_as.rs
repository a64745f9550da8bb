//! What users know about hand-written parsers, and tdr cannot.

use std::str::FromStr;

use indexmap::IndexMap;

use crate::diagnostic::Diagnostic;
use crate::generate::options;
use crate::ods::attr_type::{Def, Element, Item, Parameter, Syntax};
use crate::records::Record;

options! {
    pub(crate) struct HandWritten {
        /// python, julia: what hand-written parsers read, as in "MyType=_ MyDims=[_] MyAttr=struct"
        reads_as: ReadsAs = "reads-as" Text("RULES");
    }
}

/// An opening and a closing bracket, or two empty texts.
pub(super) type Brackets = (&'static str, &'static str);

pub(super) const BARE: Brackets = ("", "");
pub(super) const SQUARE: Brackets = ("[", "]");

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// A value in its usual syntax.
    Value(Brackets),
    /// `<key = value, ...>`, where the keys are the parameters' names in snake case.
    Struct,
}

const RULES: &[(&str, Rule)] = &[
    ("_", Rule::Value(BARE)),
    ("[_]", Rule::Value(SQUARE)),
    ("(_)", Rule::Value(("(", ")"))),
    ("{_}", Rule::Value(("{", "}"))),
    ("<_>", Rule::Value(("<", ">"))),
    ("struct", Rule::Struct),
];

/// The rules, by the name of a directive, or of the def or class of a parameter, attribute or type.
#[derive(Default)]
pub(crate) struct ReadsAs(IndexMap<String, Rule>);

impl FromStr for ReadsAs {
    type Err = String;

    fn from_str(rules: &str) -> Result<Self, String> {
        let read = |rule: &str| {
            let (name, form) = rule.split_once('=').filter(|(name, _)| !name.is_empty())?;
            Some((name.to_owned(), RULES.iter().find(|it| it.0 == form)?.1))
        };
        let error = |rule| {
            let forms = Vec::from_iter(RULES.iter().map(|it| it.0)).join(" ");
            format!("`{rule}` is not a name, `=`, and one of: {forms}")
        };
        let all = rules.split_whitespace().map(|rule| read(rule).ok_or_else(|| error(rule)));
        all.collect::<Result<_, _>>().map(ReadsAs)
    }
}

impl Rule {
    fn brackets(self) -> Option<Brackets> {
        if let Rule::Value(brackets) = self { Some(brackets) } else { None }
    }
}

impl ReadsAs {
    pub(super) fn of_directive(&self, name: &str) -> Option<Brackets> {
        self.0.get(name)?.brackets()
    }

    pub(super) fn of_parameter(&self, parameter: Parameter) -> Option<Brackets> {
        self.of_record(parameter.record()?)?.brackets()
    }

    pub(super) fn is_struct(&self, def: &Def) -> bool {
        matches!(def.syntax, Syntax::Custom) && self.of_record(def.record) == Some(Rule::Struct)
    }

    fn of_record(&self, record: Record) -> Option<Rule> {
        self.0.iter().find(|(name, _)| is_named(record, name)).map(|(_, &rule)| rule)
    }

    /// A warning for each rule that names nothing in these defs.
    pub(super) fn unused(&self, defs: &[&Def]) -> impl Iterator<Item = Diagnostic> {
        let applies = |def: &Def, name: &str, rule: Rule| match rule {
            Rule::Struct => self.is_struct(def) && is_named(def.record, name),
            Rule::Value(_) => {
                def.parameters.iter().filter_map(|it| it.record()).any(|it| is_named(it, name))
                    || matches!(&def.syntax, Syntax::Format(format) if has_directive(format, name))
            }
        };
        let all = self.0.iter();
        let unused =
            all.filter(move |(name, rule)| !defs.iter().any(|it| applies(it, name, **rule)));
        unused.map(|(name, _)| {
            Diagnostic::warning(format!("the rule for `{name}` in `reads-as` applies to nothing"))
        })
    }
}

fn is_named(record: Record, name: &str) -> bool {
    record.name() == name || record.is_a(name)
}

fn has_directive(elements: &[Element], name: &str) -> bool {
    elements.iter().any(|element| match element {
        Element::Group(it) => has_directive(&it.first, name) || has_directive(&it.second, name),
        _ => element.items().iter().any(|it| matches!(it, Item::Custom(it) if it.name == name)),
    })
}
