//! The placeholders that the user's C++ may use in a parser or a printer.

use rustc_hash::FxHashMap;

use super::equality;
use crate::generate::cpp::substitute::substitute_with;
use crate::ods::attr_type::Parameter;

pub(super) struct Placeholders<'a>(FxHashMap<&'a str, String>);

impl<'a> Placeholders<'a> {
    /// Of two entries with one name, the first counts.
    pub fn new(named: Vec<(&'a str, String)>) -> Self {
        Placeholders(named.into_iter().rev().collect())
    }

    pub fn fill(&self, code: &str) -> String {
        self.fill_for(code, "$_self")
    }

    pub fn fill_for(&self, code: &str, value: &str) -> String {
        substitute_with(code, |name| match name {
            "_self" => Some(value),
            _ => self.0.get(name).map(String::as_str),
        })
    }

    /// The C++ that tells whether `value` differs from the parameter's default.
    pub fn is_present(&self, parameter: Parameter, value: &str) -> String {
        let default = parameter.default_value().unwrap_or_default();
        format!("!({})", self.fill(&equality(parameter, value, default)))
    }
}
