//! The parts that the conditions of container types have in common.
//!
//! `TensorOf<[AnyFloat, AnyInt]>` pastes the conditions of its element types into a lambda. A
//! dialect has few element types and many combinations of them, so most of the text repeats.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::generate::writer::Writer;

/// How ODS starts that lambda. It captures nothing, so its body needs only the parameter.
const LAMBDA: &str = "[](::mlir::Type elementType) { return ";
/// A shorter operand compiles about as fast as a call.
const SHORTEST: usize = 100;

#[derive(Default)]
pub(super) struct ElementTests<'c>(IndexSet<&'c str, FxBuildHasher>);

impl<'c> ElementTests<'c> {
    /// The condition, with a call in place of each long operand of `||` or `&&` in such a lambda.
    pub fn share(&mut self, condition: &'c str) -> String {
        let (mut shared, mut rest) = (String::new(), condition);
        while let Some((before, after)) = rest.split_once(LAMBDA).filter(|it| is_plain(it.0)) {
            shared.extend([before, LAMBDA]);
            rest = after;
            while let Some((operand, operator)) = leading_operand(rest) {
                rest = &rest[operand.len() + operator.len()..];
                if operand.len() < SHORTEST {
                    shared += operand;
                } else {
                    let (index, _) = self.0.insert_full(operand);
                    shared += &format!("odsElementTest{index}(elementType)");
                }
                shared += operator;
                if operator == ";" {
                    break;
                }
            }
        }
        shared + rest
    }

    pub fn write(&self, w: &mut Writer) {
        for (index, test) in self.0.iter().enumerate() {
            let head = format_args!(
                "bool odsElementTest{index}([[maybe_unused]] ::mlir::Type elementType) {{"
            );
            w.block(head, '}', |w| w.line(format_args!("return !!{test};")));
        }
    }
}

/// The text in parentheses that `code` starts with, if `||`, `&&` or `;` follows, and that.
fn leading_operand(code: &str) -> Option<(&str, &'static str)> {
    let mut depth = 1;
    let last = code.strip_prefix('(')?.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    let (operand, rest) = code.split_at(last + 2);
    let operator = [" || ", " && ", ";"].into_iter().find(|it| rest.starts_with(it))?;
    (is_plain(operand) && !operand.contains('$')).then_some((operand, operator))
}

/// Whether there is no literal or comment, in which a parenthesis would not count.
fn is_plain(code: &str) -> bool {
    !code.contains(['"', '\'', '/'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn container(body: &str) -> String {
        format!("(f($_self)) && ({LAMBDA}{body}; }}(g($_self)))")
    }

    #[test]
    fn conditions_share_their_long_operands() {
        let long = format!("(({}(elementType)) || (b))", "a".repeat(SHORTEST));
        let given = [format!("{long} || (c)"), format!("(d) && {long}")].map(|it| container(&it));
        let mut tests = ElementTests::default();
        let call = "odsElementTest0(elementType)";
        assert_eq!(tests.share(&given[0]), container(&format!("{call} || (c)")));
        assert_eq!(tests.share(&given[1]), container(&format!("(d) && {call}")));
        assert_eq!(Vec::from_iter(tests.0), [long]);
    }

    #[test]
    fn what_is_not_plainly_an_operand_stays() {
        let name = "a".repeat(SHORTEST);
        for body in ["(X).f()", "(X(\") || (\"))", "(X /* ) || ( */)", "(X($_op))", "((X)", "X"] {
            let given = container(&body.replace('X', &name));
            assert_eq!(ElementTests::default().share(&given), given);
        }
    }
}
