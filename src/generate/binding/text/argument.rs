//! What a constructor takes for one parameter.

use super::spelling::Spelling;
use super::step::Expected;
use crate::generate::binding::parameters::{DefaultValue, ParameterPlan};
use crate::ods::attr_type::Parameter;
use crate::ods::format::is_keyword;
use crate::ods::one_line;

pub(crate) struct Argument<'r> {
    pub parameter: Parameter<'r>,
    pub spelling: Spelling<'r>,
    /// Without one, the argument is required.
    pub default: Option<Constant<'r>>,
    /// The default, if only C++ can evaluate it. [`Constant::Nothing`] then stands for it.
    cpp_default: Option<&'r str>,
}

/// A default that every language can write.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constant<'r> {
    Nothing,
    EmptyList,
    Bool(bool),
    Integer(i128),
    Float(f64),
    String(&'r str),
    Case(u64),
}

impl<'r> Argument<'r> {
    pub(super) fn new(plan: &ParameterPlan<'r>, spelling: Spelling<'r>) -> Self {
        let mut cpp_default = None;
        let default = plan.default.as_ref().and_then(|default| {
            let is_spelled = |number| {
                let cases = spelling.cases();
                cases.is_some_and(|it| number != 0 && !it.separator.is_empty())
                    || cases.is_some_and(|it| it.text_of(number).is_some())
            };
            Some(match *default {
                DefaultValue::Absent if matches!(spelling, Spelling::List(_)) => {
                    Constant::EmptyList
                }
                DefaultValue::Absent => Constant::Nothing,
                DefaultValue::Bool(it) => Constant::Bool(it),
                DefaultValue::Integer(it) => Constant::Integer(it),
                DefaultValue::Float(it) => Constant::Float(it),
                DefaultValue::String(it) => Constant::String(it),
                DefaultValue::Case(it) if is_spelled(it) => Constant::Case(it),
                // `None` means "no value" here, so it cannot stand for the default too.
                _ if matches!(spelling, Spelling::Optional(_)) => return None,
                _ => {
                    cpp_default = plan.parameter.default_value();
                    Constant::Nothing
                }
            })
        });
        Argument { parameter: plan.parameter, spelling, default, cpp_default }
    }

    /// Whether the language's `None` or `nothing` may be given, and then has no text at all.
    pub fn may_lack_text(&self) -> bool {
        self.default == Some(Constant::Nothing) && !matches!(self.spelling, Spelling::Optional(_))
    }

    /// The text of the default.
    pub(super) fn default_text(&self) -> Option<Expected> {
        let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_graphic());
        Some(Expected::Text(match self.default? {
            _ if self.may_lack_text() => return Some(Expected::Nothing),
            Constant::Nothing | Constant::EmptyList => String::new(),
            Constant::Bool(it) => it.to_string(),
            Constant::Integer(it) if i32::try_from(it).is_ok() => it.to_string(),
            Constant::String(it) if is_plain(it) => format!("\"{it}\""),
            Constant::Case(it) => match self.spelling.cases().and_then(|cases| cases.text_of(it)) {
                Some(text) if is_keyword(text) => text.to_owned(),
                _ => return Some(Expected::OfDefault),
            },
            _ => return Some(Expected::OfDefault),
        }))
    }

    /// What documentation says of it beside its name.
    pub fn about(&self) -> String {
        let summary = Some(match one_line(self.parameter.summary()) {
            none if none.is_empty() => format!("`{}` in C++", one_line(self.parameter.cpp_type)),
            summary => summary,
        });
        let is_unbounded = matches!(self.spelling, Spelling::Integer { width: 0, .. });
        let width = is_unbounded.then(|| "MLIR's parser chooses its width".to_owned());
        let default = self.cpp_default.filter(|_| self.default.is_some());
        let default = default.map(|cpp| format!("if left out, it is `{}`", one_line(cpp)));
        Vec::from_iter([summary, width, default].into_iter().flatten()).join("; ")
    }
}
