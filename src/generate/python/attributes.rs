//! How a constructor makes an attribute of a plain value.
//!
//! MLIR keeps the builders of all dialects in one table, mostly by def name alone. So an op takes
//! from it only what is of the right kind, and can build an enum's attribute without it.

use rustc_hash::FxHashMap;

use super::text::literal;
use crate::generate::binding::{Form, enum_wrappers};
use crate::ods::format::is_keyword;
use crate::ods::{AttrConstraint, Dialect, Enum};
use crate::records::{Record, Records};

/// The forms of the attribute defs that wrap an enum.
pub(super) struct Builders<'r>(FxHashMap<Record<'r>, Form>);

impl<'r> Builders<'r> {
    pub fn new(inputs: &[&'r Records]) -> Self {
        // A faulty attribute def does not keep ops from having bindings.
        let defs = inputs.iter().flat_map(|records| enum_wrappers(records).unwrap_or_default());
        Builders(defs.filter_map(|def| Some((def.record, Form::wrapped(&def)?))).collect())
    }

    /// The function that makes the attribute from the variable `value`, and its arguments.
    pub fn call(&self, constraint: AttrConstraint<'r>, value: &str) -> (&'static str, Vec<String>) {
        let (own, base) = (constraint.record(), constraint.base().record());
        let named = if own.is_anonymous() { base } else { own };
        let mut arguments = vec![value.to_owned(), literal(named.name()), "loc".to_owned()];
        let enumeration = constraint.enumeration();
        let owner = [own, base].into_iter().find_map(|it| Some((it, dialect_of(it)?)));
        if let Some((def, dialect)) = owner {
            let spelled = self.0.get(&def).zip(enumeration);
            let text = spelled.and_then(|(form, it)| wrapped_text(form, it));
            arguments.push(literal(dialect));
            arguments.extend(text.map(|text| format!("lambda x: {text}")));
            return ("_ods_dialect_attribute", arguments);
        }
        let Some(plain) = enumeration.filter(|it| [own, base].contains(&it.record())) else {
            // A named `ConfinedAttr<...>` or the like seldom has a builder of its own.
            if named != base && !base.is_anonymous() {
                arguments[0] = format!("_ods_attribute({})", arguments.join(", "));
                arguments[1] = literal(base.name());
            }
            return ("_ods_attribute", arguments);
        };
        match Form::plain(plain) {
            Form::Integer(width) => {
                arguments.push(width.to_string());
                ("_ods_integer_case", arguments)
            }
            _ => ("_ods_string_case", arguments),
        }
    }
}

/// The expression that spells the attribute for the case `x`, if that is a dialect's attribute.
pub(super) fn wrapped_text(form: &Form, enumeration: Enum) -> Option<String> {
    let Form::Wrapped { before, after, short } = form else { return None };
    // The usual spelling, since an attribute of a dialect that is not loaded keeps its text.
    let (before, after) = match short {
        Some(name) => (&format!("{name}<"), ">"),
        None => (before, after.as_str()),
    };
    let case = if needs_quotes(enumeration) { "_ods_quote(x)" } else { "builtins.str(x)" };
    Some(format!("{} + {case} + {}", literal(before), literal(after)))
}

/// Whether some values are parsed only from a string.
fn needs_quotes(it: Enum) -> bool {
    it.cases().iter().any(|case| !is_keyword(case.text()))
        || !it.is_attribute() && it.flag_syntax().is_some_and(|syntax| syntax.is_quoted)
}

/// The dialect that an attribute def is printed with. The builtin ones are printed with none.
fn dialect_of(record: Record<'_>) -> Option<&str> {
    Some(Dialect::of_attribute(record)?.name()).filter(|&name| name != "builtin")
}
