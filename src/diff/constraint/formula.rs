//! Reads a C++ condition as a formula. What it does not recognise stays an opaque test.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use indexmap::IndexSet;

use super::classes::{Classes, Sign};
use crate::diff::cpp::{closing, is_word, split, within_mlir};
use crate::document::Enum;

/// What nests deeper stays opaque.
const DEEPEST: usize = 64;
/// Lambdas repeat their argument, so a short condition can stand for a long formula.
const MOST_TOKENS: usize = 1 << 22;

pub(super) enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    /// A test on the variable with this index.
    Test(usize, Test),
}

/// The C++ expression whose value is tested, and what about it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Class(String),
    Number(String),
    /// A value of an enum, or a shape.
    Case(String),
    /// A property that values may have or lack.
    Flag(String),
    /// C++ that may be true or false for any value.
    Opaque(String),
}

#[derive(PartialEq)]
pub(super) enum Test {
    IsA(String),
    /// Of this sign and this width, where they are given.
    IsInteger(Option<Sign>, Option<i64>),
    IsBare,
    Compares(Ordering, i64),
    IsCase(String),
    Holds,
}

pub(super) struct Reader<'a> {
    classes: &'a Classes<'a>,
    pub variables: IndexSet<Variable>,
    side: usize,
    tokens_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(classes: &'a Classes<'a>) -> Self {
        Reader { classes, variables: IndexSet::new(), side: 0, tokens_read: 0 }
    }

    pub fn read(&mut self, side: usize, condition: &str) -> Formula {
        (self.side, self.tokens_read) = (side, 0);
        self.formula(&without_casts(&within_mlir(condition)), 0)
    }

    fn formula(&mut self, mut tokens: &[&str], depth: usize) -> Formula {
        while let Some(inner) = enclosed(tokens, "(").filter(|_| self.spend(tokens)) {
            tokens = inner;
        }
        if depth > DEEPEST || !self.spend(tokens) || split(tokens, "?").len() > 1 {
            return self.opaque(tokens);
        }
        for (operator, join) in [("||", Formula::Any as fn(_) -> _), ("&&", Formula::All)] {
            let operands = split(tokens, operator);
            if operands.len() > 1 {
                return join(operands.iter().map(|it| self.formula(it, depth + 1)).collect());
            }
        }
        let known = match tokens {
            // The last is how a test on each element guards against null.
            ["true"] | ["$_self", "[", _, "]"] => Some(Formula::All(Vec::new())),
            ["false"] => Some(Formula::Any(Vec::new())),
            _ if comparator(tokens).is_some() => self.comparison(tokens),
            ["!", rest @ ..] => Some(not(self.formula(rest, depth + 1))),
            ["[", ..] => lambda(tokens).and_then(|(parameter, body, call)| {
                Some(self.apply(parameter, body, enclosed(call, "(")?, depth))
            }),
            ["all_of", call @ ..] => self.all_of(call, depth),
            ["is_contained", call @ ..] => self.is_contained(call),
            [name, call @ ..] if name.starts_with("hasNItems") => self.has_items(name, call),
            ["isa", "<", rest @ ..] => self.isa(rest),
            _ => self.method(tokens),
        };
        known.unwrap_or_else(|| self.opaque(tokens))
    }

    fn spend(&mut self, tokens: &[&str]) -> bool {
        self.tokens_read += tokens.len();
        self.tokens_read <= MOST_TOKENS
    }

    fn test(&mut self, variable: Variable, test: Test) -> Formula {
        Formula::Test(self.variables.insert_full(variable).0, test)
    }

    fn opaque(&mut self, tokens: &[&str]) -> Formula {
        self.test(Variable::Opaque(tokens.join(" ")), Test::Holds)
    }

    fn apply(
        &mut self,
        parameter: &str,
        body: &[&str],
        argument: &[&str],
        depth: usize,
    ) -> Formula {
        let mut tokens = Vec::new();
        // An inner lambda may take the same name for its own parameter.
        let mut shadowed = 0;
        for (at, token) in body.iter().enumerate() {
            if at >= shadowed
                && let Some((inner, _, rest)) = lambda(&body[at..])
                && inner == parameter
            {
                shadowed = body.len() - rest.len();
            }
            if *token == parameter && at >= shadowed && self.spend(argument) {
                tokens.extend(argument);
            } else {
                tokens.push(*token);
            }
        }
        self.formula(&tokens, depth + 1)
    }

    /// Two elements stand for all, which tells "all A or all B" from "all A or B".
    fn all_of(&mut self, call: &[&str], depth: usize) -> Option<Formula> {
        let [range, test] = split(enclosed(call, "(")?, ",")[..] else { return None };
        let (parameter, body, _) = lambda(test)?;
        let each = ["0", "1"].map(|it| [range, &["[", it, "]"]].concat());
        Some(Formula::All(each.iter().map(|it| self.apply(parameter, body, it, depth)).collect()))
    }

    fn is_contained(&mut self, call: &[&str]) -> Option<Formula> {
        let [list, value] = split(enclosed(call, "(")?, ",")[..] else { return None };
        let list = &list[list.iter().position(|it| *it == "{")?..];
        let numbers = split(&list[1..closing(list)?], ",").into_iter().map(number);
        let each = numbers.map(|it| Some(self.compares(value, Equal, it?)));
        each.collect::<Option<_>>().map(Formula::Any)
    }

    fn has_items(&mut self, name: &str, call: &[&str]) -> Option<Formula> {
        let [range, count] = split(enclosed(call, "(")?, ",")[..] else { return None };
        let (size, count) = ([range, &[".size()"]].concat(), number(count)?);
        Some(match name {
            "hasNItems" => self.compares(&size, Equal, count),
            "hasNItemsOrMore" => not(self.compares(&size, Less, count)),
            "hasNItemsOrLess" => not(self.compares(&size, Greater, count)),
            _ => return None,
        })
    }

    fn compares(&mut self, value: &[&str], ordering: Ordering, number: i64) -> Formula {
        self.test(Variable::Number(value.concat()), Test::Compares(ordering, number))
    }

    fn comparison(&mut self, tokens: &[&str]) -> Option<Formula> {
        let (operator, ordering, is_negated) = comparator(tokens)?;
        let (left, ordering, right) = match split(tokens, operator)[..] {
            [left, right] if number(left).is_some() => (right, ordering.reverse(), left),
            [left, right] => (left, ordering, right),
            _ => return None,
        };
        // A sum or a remainder depends on other variables.
        let is_arithmetic =
            ["+", "-", "*", "/", "%", "&", "|"].iter().any(|it| split(left, it).len() > 1);
        let formula = match number(right) {
            _ if is_arithmetic || left.first() == Some(&"!") => return None,
            Some(number) => self.compares(left, ordering, number),
            None if ordering == Equal && is_constant(right) => {
                self.test(Variable::Case(left.concat()), Test::IsCase(right.concat()))
            }
            None => return None,
        };
        Some(if is_negated { not(formula) } else { formula })
    }

    fn isa(&mut self, rest: &[&str]) -> Option<Formula> {
        let (classes, call) = rest.split_at(rest.iter().position(|it| *it == ">")?);
        let subject = enclosed(&call[1..], "(")?.concat();
        let each = split(classes, ",").into_iter().map(|it| self.is_a(&subject, &it.concat()));
        Some(Formula::Any(each.collect()))
    }

    fn is_a(&mut self, subject: &str, class: &str) -> Formula {
        let variable = Variable::Class(subject.to_owned());
        if matches!(class, "Type" | "Attribute") {
            return Formula::All(Vec::new());
        }
        if class == "BoolAttr" {
            let of_type = Variable::Class(format!("{subject}.getType()"));
            let is_bit = self.test(of_type, Test::IsInteger(Some(Sign::Signless), Some(1)));
            return Formula::All(vec![self.is_a(subject, "IntegerAttr"), is_bit]);
        }
        if let Some(of) = self.classes.catalogs[self.side].integer_enum(class) {
            return self.is_case_of(subject, of);
        }
        if let Some(name) = self.classes.name(self.side, class) {
            return self.test(variable, Test::IsA(name));
        }
        // It is an interface or a hand-written class. Only those that list it surely have it.
        let may_have = vec![
            not(self.test(variable.clone(), Test::IsBare)),
            self.opaque(&["isa", class, subject]),
        ];
        Formula::Any(vec![self.test(variable, Test::IsA(class.to_owned())), Formula::All(may_have)])
    }

    /// The attribute of such an enum is an integer that is a case, or that has only its flags.
    fn is_case_of(&mut self, subject: &str, of: &Enum) -> Formula {
        let of_type = Variable::Class(format!("{subject}.getType()"));
        let is_wide = Test::IsInteger(Some(Sign::Signless), of.bit_width.map(i64::from));
        let values = of.cases.iter().map(|it| it.value);
        let fits = if of.is_bit_enum {
            self.opaque(&[subject, "within", &values.fold(0, |all, it| all | it).to_string()])
        } else {
            Formula::Any(
                values.map(|it| self.compares(&[subject, ".getInt()"], Equal, it)).collect(),
            )
        };
        Formula::All(vec![self.is_a(subject, "IntegerAttr"), self.test(of_type, is_wide), fits])
    }

    fn method(&mut self, tokens: &[&str]) -> Option<Formula> {
        let pieces = split(tokens, ".");
        let (call, receiver) = pieces.split_last().filter(|(_, rest)| !rest.is_empty())?;
        let value = receiver.join(&".");
        let subject = value.concat();
        // The sign of an `APInt` is that of the number that `getInt` gives.
        let integer =
            value.strip_suffix(&["getValue", "(", ")"]).map(|it| [it, &["getInt()"]].concat());
        let (name, width) = match **call {
            ["hasTrait", "<", "ValueSemantics", ">", "(", ")"] => {
                return Some(self.is_a(&subject, "ValueSemantics"));
            }
            ["eq", "(", "APInt", "(", _, ",", case, ")", ")"] => {
                return Some(self.compares(&integer?, Equal, number(&[case])?));
            }
            [name, "(", ")"] => (name, None),
            [name, "(", width, ")"] => (name, Some(number(&[width])?)),
            _ => return None,
        };
        let (sign, others): (_, &[&str]) = match (name, width) {
            ("isInteger", _) => (None, &[]),
            ("isSignlessInteger", _) => (Some(Sign::Signless), &[]),
            ("isSignedInteger", _) => (Some(Sign::Signed), &[]),
            ("isUnsignedInteger", _) => (Some(Sign::Unsigned), &[]),
            (_, Some(_)) => return None,
            ("isIntOrIndex", _) => (None, &["IndexType"]),
            ("isIntOrFloat", _) => (None, &["FloatType"]),
            ("isIntOrIndexOrFloat", _) => (None, &["IndexType", "FloatType"]),
            ("isSignlessIntOrIndex", _) => (Some(Sign::Signless), &["IndexType"]),
            ("isSignlessIntOrFloat", _) => (Some(Sign::Signless), &["FloatType"]),
            ("isSignlessIntOrIndexOrFloat", _) => {
                (Some(Sign::Signless), &["IndexType", "FloatType"])
            }
            ("isIndex", _) => return Some(self.is_a(&subject, "IndexType")),
            ("isBF16", _) => return Some(self.is_a(&subject, "BFloat16Type")),
            ("isTF32", _) => return Some(self.is_a(&subject, "FloatTF32Type")),
            ("isF16" | "isF32" | "isF64" | "isF80" | "isF128", _) => {
                return Some(self.is_a(&subject, &format!("Float{}Type", &name[3..])));
            }
            ("hasRank", _) => return Some(not(self.is_a(&subject, "Unranked"))),
            ("isNegative", _) => return Some(self.compares(&integer?, Less, 0)),
            ("isStrictlyPositive", _) => return Some(self.compares(&integer?, Greater, 0)),
            ("hasStaticShape" | "isStrided" | "isPowerOf2" | "allDimsScalable", _) => {
                let mut all = vec![self.test(Variable::Flag(tokens.concat()), Test::Holds)];
                all.extend(
                    (name == "hasStaticShape").then(|| not(self.is_a(&subject, "Unranked"))),
                );
                all.extend(integer.map(|it| self.compares(&it, Greater, 0)));
                return Some(Formula::All(all));
            }
            _ => return None,
        };
        let mut any = Vec::from_iter(others.iter().map(|class| self.is_a(&subject, class)));
        any.push(self.test(Variable::Class(subject), Test::IsInteger(sign, width)));
        Some(Formula::Any(any))
    }
}

pub(super) fn not(formula: Formula) -> Formula {
    Formula::Not(Box::new(formula))
}

/// The operator that compares, the ordering that it tests, and whether that must not hold.
fn comparator(tokens: &[&str]) -> Option<(&'static str, Ordering, bool)> {
    let has = |operator| split(tokens, operator).len() > 1;
    let operators =
        [("==", Equal, false), ("!=", Equal, true), (">=", Less, true), ("<=", Greater, true)];
    // With both of them, they are the brackets of a template.
    let lone =
        [("<", Less, false), (">", Greater, false)].into_iter().filter(|_| has("<") != has(">"));
    operators.into_iter().chain(lone).find(|(operator, ..)| has(operator))
}

fn number(tokens: &[&str]) -> Option<i64> {
    tokens.concat().trim_end_matches(['u', 'U', 'l', 'L']).parse().ok()
}

/// Whether it is a shape, or a qualified name such as that of an enum's case.
fn is_constant(tokens: &[&str]) -> bool {
    if let ["ArrayRef", "<", "int64_t", ">", "(", "{", sizes @ .., "}", ")"] = tokens {
        return split(sizes, ",").into_iter().all(|it| number(it).is_some());
    }
    tokens.contains(&"::") && tokens.iter().all(|it| *it == "::" || is_word(it))
}

/// What is inside, if the tokens are one pair of these brackets.
fn enclosed<'t, 'a>(tokens: &'t [&'a str], open: &str) -> Option<&'t [&'a str]> {
    let is_pair = tokens.first() == Some(&open) && closing(tokens)? + 1 == tokens.len();
    is_pair.then(|| &tokens[1..tokens.len() - 1])
}

/// The parameter and the returned expression of a lambda, and the tokens that follow it.
fn lambda<'t, 'a>(tokens: &'t [&'a str]) -> Option<(&'a str, &'t [&'a str], &'t [&'a str])> {
    let (["[", "]", rest @ ..] | ["[", "&", "]", rest @ ..]) = tokens else { return None };
    let (parameters, rest) = rest.split_at(closing(rest)? + 1);
    let (block, rest) = rest.split_at(closing(rest)? + 1);
    let (["(", .., parameter, ")"], ["{", "return", body @ .., ";", "}"]) = (parameters, block)
    else {
        return None;
    };
    (!parameters.contains(&",")).then_some((parameter, body, rest))
}

/// `cast<T>(x)` is `x`, so that tests on one value meet whatever it is cast to.
fn without_casts<'a>(mut tokens: &[&'a str]) -> Vec<&'a str> {
    let (mut kept, mut is_cast) = (Vec::new(), Vec::new());
    while let Some((&token, rest)) = tokens.split_first() {
        tokens = rest;
        if let ("cast", ["<", rest @ ..]) = (token, rest)
            && let Some(end) = rest.iter().position(|it| *it != "::" && !is_word(it))
            && let [">", "(", rest @ ..] = &rest[end..]
        {
            is_cast.push(true);
            tokens = rest;
            continue;
        }
        is_cast.extend((token == "(").then_some(false));
        if token != ")" || is_cast.pop() != Some(true) {
            kept.push(token);
        }
    }
    kept
}
