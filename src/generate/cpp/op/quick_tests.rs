//! Rewrites the conditions of container types to call the quicker functions in
//! `helpers/op_quick_tests.h`.

use std::borrow::Cow;

use crate::generate::cpp::Helpers;

/// Those functions need the header of the builtin types. A condition that names one of these has it.
const BUILTIN: [&str; 4] = [
    "<::mlir::RankedTensorType>",
    "<::mlir::TensorType>",
    "<::mlir::VectorType>",
    "<::mlir::MemRefType>",
];

const CAST: &str = "::llvm::cast<::mlir::ShapedType>($_self).";

/// Each call on that cast, and the function that gives the same.
const SHAPED_CALLS: [(&str, &str); 5] = [
    ("getElementType()", "shapedElementType"),
    ("getShape()", "shapedShape"),
    ("hasRank()", "shapedHasRank"),
    ("getRank()", "shapedRank"),
    ("hasStaticShape()", "shapedHasStaticShape"),
];

const ELEMENT: &str = "(elementType.is";

/// The condition, with calls of those functions.
pub(super) fn quicken<'c>(condition: &'c str, helpers: &Helpers) -> Cow<'c, str> {
    if !BUILTIN.iter().any(|class| condition.contains(class)) {
        return condition.into();
    }
    let condition = replace(condition, CAST, |after| {
        let (function, rest) =
            SHAPED_CALLS.iter().find_map(|(call, by)| Some((by, after.strip_prefix(call)?)))?;
        Some(format!("{helpers}::{function}($_self){rest}"))
    });
    let condition = replace(&condition, ELEMENT, |after| {
        let (sign, after) = after.split_once("Integer(")?;
        let (width, rest) = after.split_once("))")?;
        let is_plain =
            ["Signless", "Signed", "Unsigned"].contains(&sign) && width.parse::<u32>().is_ok();
        let found = format!("{helpers}::integerWidth(elementType, ::mlir::IntegerType::{sign})");
        is_plain.then(|| format!("({found} == {width}){rest}"))
    });
    condition.into()
}

/// `rewrite` gets the text from each `start` to the next, and may give one in place of both.
fn replace(code: &str, start: &str, rewrite: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = code.split(start);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        done + &rewrite(piece).unwrap_or_else(|| [start, piece].concat())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quickened(condition: &str) -> String {
        let condition = format!("isa<::mlir::VectorType>($_self) && {condition}");
        quicken(&condition, &Helpers::for_source("A")).split_once(" && ").unwrap().1.to_owned()
    }

    #[test]
    fn known_calls_change_beside_a_builtin_type() {
        let calls = format!("{CAST}getRank() || (elementType.isSignedInteger(8))");
        assert_eq!(quicken(&calls, &Helpers::for_source("A")), calls);
        assert_eq!(
            quickened(&calls),
            "tdr_A::shapedRank($_self) || (tdr_A::integerWidth(elementType, ::mlir::IntegerType::Signed) == 8)"
        );
    }

    #[test]
    fn other_calls_stay() {
        let others =
            ["SignedInteger())", "SignedInteger(n))", "SignedInteger(8) || f())", "Integer(8))"];
        for call in
            others
                .map(|it| [ELEMENT, it].concat())
                .into_iter()
                .chain([[CAST, "getDimSize(0)"].concat()])
        {
            assert_eq!(quickened(&call), call);
        }
    }
}
