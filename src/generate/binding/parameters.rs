//! What the constructor of an attribute or type takes, for any language.

use super::value::{CppNames, Value, ValueKind};
use crate::ods::Enum;
use crate::ods::attr_type::{Def, Parameter};

/// One parameter of an attribute or type.
#[derive(Clone, Debug)]
pub(crate) struct ParameterPlan<'r> {
    /// It has the name and the summary, and says whether this is the self type.
    pub parameter: Parameter<'r>,
    pub value: Value<'r>,
    /// What it is if a caller leaves it out, unless it must be given.
    pub default: Option<DefaultValue<'r>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DefaultValue<'r> {
    /// A null attribute, type or map, an empty array, or an optional without a value.
    Absent,
    Bool(bool),
    Integer(i128),
    Float(f64),
    String(&'r str),
    /// The number of an enum's case, or of several flags.
    Case(u64),
    /// An expression that only C++ can evaluate.
    Cpp(&'r str),
}

impl<'r> ParameterPlan<'r> {
    /// The parameters of `def` in declared order.
    pub fn all(def: &Def<'r>, names: &CppNames<'r>) -> Vec<Self> {
        let plan = |&parameter: &Parameter<'r>| {
            let value = names.value(parameter.cpp_type(), def.dialect().cpp_namespace());
            let default = parameter.default_value().map(|cpp| DefaultValue::new(cpp, &value));
            ParameterPlan { parameter, value, default }
        };
        def.parameters().iter().map(plan).collect()
    }
}

impl<'r> DefaultValue<'r> {
    /// What the C++ expression `cpp` gives as a `value`.
    pub fn new(cpp: &'r str, value: &Value<'r>) -> Self {
        Self::evaluate(cpp.trim(), value).unwrap_or(DefaultValue::Cpp(cpp))
    }

    fn evaluate(cpp: &'r str, value: &Value<'r>) -> Option<Self> {
        let is_empty = is_value_initialized(cpp, value);
        Some(match &value.kind {
            ValueKind::Bool if is_empty || ["false", "0"].contains(&cpp) => Self::Bool(false),
            ValueKind::Bool if ["true", "1"].contains(&cpp) => Self::Bool(true),
            ValueKind::Integer(_) if is_empty => Self::Integer(0),
            ValueKind::Integer(integer) => {
                // C++ wraps the number into the parameter's type, as it does `-1` for `unsigned`.
                let (number, unused) = (integer_literal(cpp)?, 128 - integer.width);
                let unsigned = ((number << unused).cast_unsigned() >> unused).cast_signed();
                Self::Integer(if integer.is_signed { number << unused >> unused } else { unsigned })
            }
            ValueKind::Float(_) if is_empty => Self::Float(0.0),
            ValueKind::Float(_) => Self::Float(float_literal(cpp)?),
            ValueKind::String if is_empty => Self::String(""),
            ValueKind::String => {
                let text = cpp.strip_prefix('"')?.strip_suffix('"')?;
                Self::String(Some(text).filter(|text| !text.contains(['"', '\\']))?)
            }
            ValueKind::Enum(_) if is_empty => Self::Case(0),
            ValueKind::Enum(enumeration) => Self::Case(cases(cpp, *enumeration)?),
            ValueKind::Optional(inner) if !is_empty && !cpp.ends_with("nullopt") => {
                Self::evaluate(cpp, inner).filter(|it| *it != Self::Absent)?
            }
            ValueKind::Optional(_) => Self::Absent,
            ValueKind::Attribute(_) | ValueKind::Type(_) if cpp == "nullptr" => Self::Absent,
            ValueKind::Attribute(_)
            | ValueKind::Type(_)
            | ValueKind::AffineMap
            | ValueKind::Array(_)
                if is_empty =>
            {
                Self::Absent
            }
            _ => return None,
        })
    }
}

/// Whether `cpp` is `{}`, or `T()` for the type of `value` or one that stores it.
pub(crate) fn is_value_initialized(cpp: &str, value: &Value) -> bool {
    let Some(class) = cpp.strip_suffix("()").or_else(|| cpp.strip_suffix("{}")) else {
        return false;
    };
    // Without its namespace, and without template arguments at its end.
    let short = |name: &str| {
        let template = name.strip_suffix('>').and_then(|it| it.split_once('<'));
        template.map_or(name, |it| it.0).rsplit("::").next().unwrap_or_default().trim().to_owned()
    };
    let stores = match value.kind {
        ValueKind::Array(_) => &["ArrayRef", "SmallVector", "vector"][..],
        ValueKind::String => &["string"],
        _ => &[],
    };
    let class = short(class);
    class.is_empty() || class == short(value.cpp_type) || stores.contains(&class.as_str())
}

fn integer_literal(cpp: &str) -> Option<i128> {
    let (sign, digits) = cpp.strip_prefix('-').map_or((1, cpp), |rest| (-1, rest));
    // The negative of an unsigned literal is a large number, which depends on the literal's width.
    if sign < 0 && digits.contains(['u', 'U']) {
        return None;
    }
    let digits = digits.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "").to_lowercase();
    let prefixed = [("0x", 16), ("0b", 2), ("0", 8)].into_iter().find_map(|(prefix, radix)| {
        Some((digits.strip_prefix(prefix).filter(|rest| !rest.is_empty())?, radix))
    });
    let (digits, radix) = prefixed.unwrap_or((&digits, 10));
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}

fn float_literal(cpp: &str) -> Option<f64> {
    let number = match cpp.strip_suffix(['f', 'F']) {
        Some(single) => single.parse::<f32>().ok()?.into(),
        None => cpp.parse::<f64>().ok()?,
    };
    Some(number).filter(|it| it.is_finite())
}

/// The number of `Enum::a`, or of `Enum::a | Enum::b`.
fn cases(cpp: &str, enumeration: Enum) -> Option<u64> {
    let all = enumeration.cpp_cases();
    let bare = cpp.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(cpp);
    bare.split('|').try_fold(0, |bits, name| {
        let is_path = name.trim().chars().all(|c| c.is_alphanumeric() || "_:".contains(c));
        let symbol = name.rsplit_once("::").filter(|_| is_path)?.1.trim();
        Some(bits | all.iter().find(|case| case.symbol == symbol)?.value)
    })
}

#[cfg(test)]
mod tests {
    use super::DefaultValue::*;
    use super::*;

    #[test]
    fn literal_defaults_are_evaluated_as_cpp_does() {
        let names = CppNames::new(&[]);
        let cases = [
            ("unsigned", "unsigned()", Integer(0)),
            ("uint8_t", "-1", Integer(255)),
            ("int", "-0x10", Integer(-16)),
            ("int64_t", "010L", Integer(8)),
            ("int64_t", "width()", Cpp("width()")),
            ("double", "0.1f", Float(0.1_f32.into())),
            ("bool", "true", Bool(true)),
            ("::llvm::StringRef", "\"a b\"", String("a b")),
            ("::llvm::StringRef", "std::string()", String("")),
            ("ArrayRef<int>", "::llvm::SmallVector<int>()", Absent),
            ("std::optional<int>", "std::nullopt", Absent),
            ("std::optional<int>", "3", Integer(3)),
            ("::mlir::StringAttr", "StringAttr()", Absent),
        ];
        for (cpp_type, cpp, expected) in cases {
            assert_eq!(DefaultValue::new(cpp, &names.value(cpp_type, "")), expected, "{cpp}");
        }
    }
}
