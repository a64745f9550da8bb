//! The constraints of a file's ops, each as one C++ constant that all its users share.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::element_tests::ElementTests;
use super::quick_tests::quicken;
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::helpers::private_namespace;
use crate::generate::cpp::{Helpers, literal, substitute};
use crate::generate::writer::Writer;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::{Constraint, Op, Part, Predicate};

/// What a constraint is on: its C++ type, and the name that `$_self` gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Kind {
    cpp_type: &'static str,
    name: &'static str,
}

const TYPE: Kind = Kind { cpp_type: "::mlir::Type", name: "type" };
const ATTRIBUTE: Kind = Kind { cpp_type: "::mlir::Attribute", name: "attr" };
const REGION: Kind = Kind { cpp_type: "::mlir::Region &", name: "region" };
const SUCCESSOR: Kind = Kind { cpp_type: "::mlir::Block *", name: "successor" };

/// A longer test is never inlined, or an optimising build would compile it anew in each verifier.
const LONGEST_INLINED: usize = 100;

pub(super) struct Constraints<'a, 'r> {
    helpers: &'a Helpers,
    has_expressions: bool,
    /// The position in `tests` of each predicate that has one.
    seen: FxHashMap<(Kind, Predicate<'r>), Option<usize>>,
    tests: IndexSet<(Kind, String), FxBuildHasher>,
    /// A position in `tests`, and a summary.
    entries: IndexSet<(usize, &'r str), FxBuildHasher>,
}

impl<'a, 'r> Constraints<'a, 'r> {
    /// With `has_expressions`, summaries may hold C++ between `{{` and `}}`.
    pub fn new(helpers: &'a Helpers, has_expressions: bool) -> Self {
        let (seen, tests, entries) = Default::default();
        Constraints { helpers, has_expressions, seen, tests, entries }
    }

    /// The C++ constant for each part of `op` that has something to check and can share it.
    pub fn of_parts(&mut self, op: &Op<'r>) -> Result<FxHashMap<Part, String>, Diagnostic> {
        let mut constants = FxHashMap::default();
        let mut add = |part, kind, of: Constraint<'r>| -> Result<(), Diagnostic> {
            let test = of.predicate().map(|predicate| self.test(kind, predicate)).transpose()?;
            if let Some(test) = test.flatten() {
                let (index, _) = self.entries.insert_full((test, of.summary()));
                constants.insert(part, format!("{}_checks::odsConstraint{index}", self.helpers));
            }
            Ok(())
        };
        for (index, operand) in op.operands().iter().enumerate() {
            add(Part::Operand(index), TYPE, *operand.constraint())?;
        }
        for (index, result) in op.results().iter().enumerate() {
            add(Part::Result(index), TYPE, *result.constraint())?;
        }
        for (index, region) in op.regions().iter().enumerate() {
            add(Part::Region(index), REGION, region.constraint())?;
        }
        for (index, successor) in op.successors().iter().enumerate() {
            add(Part::Successor(index), SUCCESSOR, successor.constraint())?;
        }
        for (index, attribute) in op.stored_attributes().iter().enumerate() {
            add(Part::Attribute(index), ATTRIBUTE, *attribute.constraint())?;
        }
        Ok(constants)
    }

    fn test(&mut self, kind: Kind, predicate: Predicate<'r>) -> Result<Option<usize>, Diagnostic> {
        if let Some(&known) = self.seen.get(&(kind, predicate)) {
            return Ok(known);
        }
        let condition = predicate.condition()?;
        let is_shared = !(is_true(&condition) || kind == ATTRIBUTE && needs_op(&condition));
        let test = is_shared.then(|| self.tests.insert_full((kind, condition)).0);
        self.seen.insert((kind, predicate), test);
        Ok(test)
    }

    /// Writes them apart from the helpers, whose names must not hide the user's.
    pub fn write(&self, w: &mut Writer) {
        private_namespace(w, &format!("{}_checks", self.helpers), |w| {
            let mut element_tests = ElementTests::default();
            let quick = Vec::from_iter(
                self.tests.iter().map(|(kind, code)| (kind, quicken(code, self.helpers))),
            );
            let tests = quick.iter().map(|(kind, code)| (kind, element_tests.share(code)));
            let tests = Vec::from_iter(tests);
            element_tests.write(w);
            for (index, (kind, condition)) in tests.iter().enumerate() {
                let apart =
                    if condition.len() > LONGEST_INLINED { "LLVM_ATTRIBUTE_NOINLINE " } else { "" };
                let head = format!("{apart}bool odsTest{index}({}) {{", kind.parameters());
                let condition = substitute(condition, &kind.placeholders());
                w.block(head, '}', |w| w.line(format_args!("return !!({condition});")));
            }
            for (index, &(test, summary)) in self.entries.iter().enumerate() {
                self.write_entry(w, index, test, summary);
            }
        });
    }

    fn write_entry(&self, w: &mut Writer, index: usize, test: usize, summary: &str) {
        let (kind, _) = self.tests[test];
        let mut describe = "nullptr".to_owned();
        if self.has_expressions && summary.contains("{{") {
            describe = format!("odsDescribe{index}");
            let parameters = kind.parameters();
            let head =
                format!("void {describe}(::mlir::InFlightDiagnostic &error, {parameters}) {{");
            let message = streamed(summary, |code| substitute(code, &kind.placeholders()));
            w.block(head, '}', |w| w.line(format_args!("error << {message};")));
        }
        w.line(format_args!(
            "constexpr {}::Constraint<{}> odsConstraint{index} = {{odsTest{test}, {}, {describe}}};",
            self.helpers,
            kind.cpp_type,
            literal(summary)
        ));
    }
}

impl Kind {
    fn parameters(self) -> String {
        let Kind { cpp_type, name } = self;
        format!("[[maybe_unused]] ::mlir::Operation *op, [[maybe_unused]] {cpp_type} {name}")
    }

    fn placeholders(self) -> [(&'static str, &'static str); 3] {
        [("_self", self.name), ("_op", "(*op)"), ("_ctxt", "op->getContext()")]
    }
}

pub(super) fn is_true(condition: &str) -> bool {
    condition.trim_matches([' ', '(', ')']) == "true"
}

/// Whether a condition looks beyond its own subject, so that only a method of the op can test it.
fn needs_op(condition: &str) -> bool {
    placeholders(condition).any(|name| name != "_self")
}

/// A summary as operands of `<<`. What stands between `{{` and `}}` in it is a C++ expression.
pub(super) fn streamed(summary: &str, expand: impl Fn(&str) -> String) -> String {
    let mut operands = String::new();
    let mut rest = summary;
    while let Some((text, (expression, after))) =
        rest.split_once("{{").and_then(|(text, after)| Some((text, after.split_once("}}")?)))
    {
        operands += &format!("{} << ({}) << ", literal(text), expand(expression));
        rest = after;
    }
    format!("{operands}{}", literal(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_streams_its_expressions_and_keeps_the_rest_as_text() {
        let message = streamed("a \"{{$_self.f()}}\" {{b", |code| code.replace("$_self", "x"));
        assert_eq!(message, r#""a \"" << (x.f()) << "\" {{b""#);
    }

    #[test]
    fn only_other_placeholders_need_the_op() {
        let conditions = ["f($_self)", "f($_self, $_op)", "$lhs == $_self", "$_selfish"];
        assert_eq!(conditions.map(needs_op), [false, true, true, true]);
    }
}
