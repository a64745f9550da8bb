//! Looks for a value that the old condition accepts and the new one refuses.

use super::classes::{Class, Classes, TOKEN};
use super::formula::{Formula, Reader, Test, Variable, not};
use crate::diff::Verdict;

/// A search that evaluates more tests than this gives up.
const MOST_WORK: usize = 1 << 22;
/// The search recurses once for each variable.
const MOST_VARIABLES: usize = 256;

#[derive(Clone)]
enum Value<'a> {
    Class(Class),
    Number(i64),
    Case(&'a str),
    Truth(bool),
}

#[derive(Clone, Copy, PartialEq)]
enum Truth {
    Known(bool),
    /// It depends on the variable with this index, which has no value yet.
    Open(usize),
    /// It depends on a variable that the search may not choose.
    Stuck,
}

pub(super) fn verdict(conditions: [&str; 2], classes: &Classes) -> Verdict {
    let mut reader = Reader::new(classes);
    let [old, new] = [0, 1].map(|side| reader.read(side, conditions[side]));
    let variables = &reader.variables;
    if variables.len() > MOST_VARIABLES {
        return Verdict::Unknown;
    }
    let goal = Formula::All(vec![old, not(new)]);
    let Formula::All(sides) = &goal else { unreachable!("it was just made") };
    let [of_old, of_new] = [0, 1].map(|side| {
        let mut tests = vec![Vec::new(); variables.len()];
        collect_tests(&sides[side], &mut tests);
        tests
    });
    let is_by_hand = (variables.iter().zip(&of_old))
        .any(|(it, tests)| matches!(it, Variable::Opaque(_)) && !tests.is_empty());
    let domain = |(at, variable): (usize, &Variable)| {
        // `AnyType` refuses tokens. No element is one, and hand-written tests are for other types.
        let may_be_token =
            of_old[at].iter().any(|it| matches!(it, Test::IsA(name) if name == TOKEN))
                || !is_by_hand && matches!(variable, Variable::Class(it) if it == "$_self");
        domain(variable, &[&*of_old[at], &of_new[at]].concat(), may_be_token, classes)
    };
    let domains = variables.iter().enumerate().map(domain).collect();
    let mut search = Search { classes, domains, chosen: vec![None; variables.len()], work: 0 };
    if !search.satisfies(&goal) {
        return if search.work > MOST_WORK { Verdict::Unknown } else { Verdict::Harmless };
    }
    // It surely breaks if a value does so whatever the C++ says that only one side has.
    for (at, variable) in variables.iter().enumerate() {
        if matches!(variable, Variable::Opaque(_))
            && (of_old[at].is_empty() || of_new[at].is_empty())
        {
            search.domains[at].clear();
        }
    }
    search.work = 0;
    if search.satisfies(&goal) { Verdict::Breaks } else { Verdict::Unknown }
}

fn collect_tests<'f>(formula: &'f Formula, tests: &mut [Vec<&'f Test>]) {
    match formula {
        Formula::All(all) | Formula::Any(all) => all.iter().for_each(|it| collect_tests(it, tests)),
        Formula::Not(inner) => collect_tests(inner, tests),
        Formula::Test(variable, test) => tests[*variable].push(test),
    }
}

/// One value for each way in which the variable's tests can come out.
fn domain<'f>(
    variable: &Variable,
    tests: &[&'f Test],
    may_be_token: bool,
    classes: &Classes,
) -> Vec<Value<'f>> {
    let (mut names, mut numbers) = (Vec::new(), Vec::new());
    for test in tests {
        match test {
            Test::IsA(name) | Test::IsCase(name) => names.push(name.as_str()),
            Test::IsInteger(_, Some(number)) | Test::Compares(_, number) => numbers.push(*number),
            _ => {}
        }
    }
    let mut all: Vec<_> = match variable {
        Variable::Class(_) => {
            let token = Class::Named(TOKEN.into());
            let candidates = classes.candidates(&names, &numbers).into_iter();
            candidates.filter(|it| may_be_token || *it != token).map(Value::Class).collect()
        }
        Variable::Number(cpp) => {
            let counts = ["getRank()", "size()", "getNumElements()"];
            let least = if counts.iter().any(|it| cpp.ends_with(it)) { 0 } else { i64::MIN };
            let around =
                numbers.iter().flat_map(|it| [-1, 0, 1].map(|step| it.saturating_add(step)));
            around.map(|it| Value::Number(it.max(least))).collect()
        }
        Variable::Case(_) => names.into_iter().chain([""]).map(Value::Case).collect(),
        Variable::Flag(_) | Variable::Opaque(_) => vec![Value::Truth(true), Value::Truth(false)],
    };
    let mut outcomes = rustc_hash::FxHashSet::<Vec<bool>>::default();
    all.retain(|it| outcomes.insert(tests.iter().map(|test| passes(it, test, classes)).collect()));
    all
}

fn passes(value: &Value, test: &Test, classes: &Classes) -> bool {
    match (value, test) {
        (Value::Class(class), Test::IsA(name)) => classes.is_a(class, name),
        (Value::Class(class), Test::IsBare) => *class == Class::Bare,
        (Value::Class(Class::Integer(own_sign, own_width)), Test::IsInteger(sign, width)) => {
            sign.is_none_or(|it| it == *own_sign) && width.is_none_or(|it| it == *own_width)
        }
        (Value::Number(own), Test::Compares(ordering, number)) => own.cmp(number) == *ordering,
        (Value::Case(own), Test::IsCase(name)) => own == name,
        (Value::Truth(truth), _) => *truth,
        _ => false,
    }
}

struct Search<'a> {
    classes: &'a Classes<'a>,
    domains: Vec<Vec<Value<'a>>>,
    /// For each variable, the index of its value in its domain.
    chosen: Vec<Option<usize>>,
    work: usize,
}

impl Search<'_> {
    fn satisfies(&mut self, goal: &Formula) -> bool {
        let truth = self.evaluate(goal);
        let Truth::Open(variable) = truth else { return truth == Truth::Known(true) };
        let is_found = (0..self.domains[variable].len()).any(|index| {
            self.chosen[variable] = Some(index);
            self.work <= MOST_WORK && self.satisfies(goal)
        });
        self.chosen[variable] = None;
        is_found
    }

    fn evaluate(&mut self, formula: &Formula) -> Truth {
        match formula {
            Formula::All(operands) => self.join(operands, false),
            Formula::Any(operands) => self.join(operands, true),
            Formula::Not(inner) => match self.evaluate(inner) {
                Truth::Known(truth) => Truth::Known(!truth),
                undecided => undecided,
            },
            &Formula::Test(variable, ref test) => {
                self.work += 1;
                match (self.chosen[variable], &*self.domains[variable]) {
                    (_, []) => Truth::Stuck,
                    (None, _) => Truth::Open(variable),
                    (Some(at), domain) => Truth::Known(passes(&domain[at], test, self.classes)),
                }
            }
        }
    }

    /// One operand with the `deciding` value gives the whole that value.
    fn join(&mut self, operands: &[Formula], deciding: bool) -> Truth {
        let mut whole = Truth::Known(!deciding);
        for operand in operands {
            match (self.evaluate(operand), whole) {
                (Truth::Known(truth), _) if truth == deciding => return Truth::Known(truth),
                (Truth::Known(_), _) | (_, Truth::Open(_)) => {}
                (undecided, _) => whole = undecided,
            }
        }
        whole
    }
}
