//! How bound names and built things are spelled in C++.

use crate::generate::cpp::Helpers;
use crate::generate::cpp::substitute::substitute_with;
use crate::ods::Arity;
use crate::ods::check::validity::identifier;
use crate::ods::pattern::{Binding, Bound, Symbol, Yield};

/// The variable of a name: the name itself, if C++ lets it be.
pub(super) fn variable(Binding { index, name, .. }: Binding) -> String {
    let is_taken = matches!(name, "rewriter" | "op0" | "castedOp0") || name.starts_with("ods");
    let is_free = !is_taken && identifier::fault(name).is_none();
    if is_free { name.to_owned() } else { format!("odsName{index}") }
}

/// Something that a result or a constraint is given.
pub(super) struct Term<'m> {
    pub yields: Yield<'m>,
    /// What a placeholder becomes. Several results are several arguments.
    pub text: String,
    /// Its values as ranges, unless `text` is all there is.
    pub ranges: Vec<String>,
}

impl<'m> Term<'m> {
    pub fn plain(yields: Yield<'m>, text: String) -> Self {
        Term { yields, text, ranges: Vec::new() }
    }

    pub fn of_symbol(symbol: Symbol<'m>, helpers: &Helpers) -> Self {
        Term::new(symbol.binding.bound, variable(symbol.binding), symbol.result, helpers)
    }

    /// What `variable` holds, or the result of it that is `picked`.
    pub fn new(
        bound: Bound<'m>,
        variable: String,
        picked: Option<usize>,
        helpers: &Helpers,
    ) -> Self {
        let yields = bound.yields(picked);
        let groups: Vec<_> = match (bound, picked) {
            (Bound::Operand(arity), _) => vec![(variable, arity)],
            (Bound::Op(op), _) if !op.results().is_empty() => {
                let indices = picked.map_or(0..op.results().len(), |index| index..index + 1);
                let group =
                    |i: usize| (format!("{variable}.getODSResults({i})"), op.results()[i].arity());
                indices.map(group).collect()
            }
            (Bound::Native(code), Some(index)) if code.returns() > 1 => {
                return Term::plain(yields, format!("{variable}[{index}]"));
            }
            (Bound::Native(code), None) if code.returns() > 1 => {
                let (text, range) = (format!("{variable}.begin(), {variable}.end()"), "ValueList");
                return Term { yields, ranges: vec![format!("{helpers}::{range}({text})")], text };
            }
            _ => return Term::plain(yields, variable),
        };
        let texts = groups.iter().map(|(range, arity)| match arity {
            Arity::Single => format!("{range}.front()"),
            Arity::Optional => format!("{helpers}::frontOrNull({range})"),
            _ => range.clone(),
        });
        let text = texts.collect::<Vec<_>>().join(", ");
        Term { yields, text, ranges: groups.into_iter().map(|(range, _)| range).collect() }
    }
}

/// The user's C++ with `$N`, `$N...` and the `named` placeholders filled in. `$_builder` always is.
pub(super) fn fill(code: &str, arguments: &[String], named: &[(&str, &str)]) -> String {
    let value_of = |name: &str| match name.parse::<usize>() {
        Ok(position) => arguments.get(position).map(String::as_str),
        Err(_) if name == "_builder" => Some("rewriter"),
        Err(_) => named.iter().find(|(known, _)| *known == name).map(|&(_, value)| value),
    };
    let mut filled = String::new();
    for piece in code.split_inclusive("...") {
        let open = piece.strip_suffix("...").unwrap_or("");
        let before = open.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_placeholder = before.chars().rev().take_while(|&c| c == '$').count() % 2 == 1;
        let rest = open[before.len()..].parse().ok().and_then(|from: usize| arguments.get(from..));
        match rest.filter(|_| is_placeholder) {
            Some(rest) => {
                filled += &substitute_with(&before[..before.len() - 1], value_of);
                filled += &rest.join(", ");
            }
            None => filled += &substitute_with(piece, value_of),
        }
    }
    // A comment at the end must not swallow what follows.
    let ends_in_comment = filled.trim_end().lines().last().is_some_and(|line| line.contains("//"));
    filled.trim().to_owned() + if ends_in_comment { "\n" } else { "" }
}

#[test]
fn ranges_of_arguments_are_filled_in() {
    let arguments = ["a", "b", "c"].map(str::to_owned);
    let filled = fill(
        "f($_builder, $1..., $$1..., [](auto...) {}, $0, $_loc)",
        &arguments,
        &[("_loc", "l")],
    );
    assert_eq!(filled, "f(rewriter, b, c, $1..., [](auto...) {}, a, l)");
}
