//! Quicker forms of what the conditions of container types ask of `ShapedType`.

use std::borrow::Cow;

use crate::generate::cpp::Helpers;

const CAST: &str = "::llvm::cast<::mlir::ShapedType>($_self).";

/// Each call on that cast, and the function in `helpers/op_verify.h` that gives the same.
const CALLS: [(&str, &str); 5] = [
    ("getElementType()", "shapedElementType"),
    ("getShape()", "shapedShape"),
    ("hasRank()", "shapedHasRank"),
    ("getRank()", "shapedRank"),
    ("hasStaticShape()", "shapedHasStaticShape"),
];

/// Those functions need the header of the builtin types. A condition that names one of these has it.
const BUILTIN: [&str; 4] = [
    "<::mlir::RankedTensorType>",
    "<::mlir::TensorType>",
    "<::mlir::VectorType>",
    "<::mlir::MemRefType>",
];

/// A condition on a type, with calls of those functions.
pub(super) fn without_lookups<'c>(condition: &'c str, helpers: &Helpers) -> Cow<'c, str> {
    if !BUILTIN.iter().any(|class| condition.contains(class)) {
        return condition.into();
    }
    let mut pieces = condition.split(CAST);
    let mut quicker = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        quicker += &match CALLS.iter().find_map(|(call, by)| Some((by, piece.strip_prefix(call)?)))
        {
            Some((function, rest)) => format!("{helpers}::{function}($_self){rest}"),
            None => format!("{CAST}{piece}"),
        };
    }
    quicker.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_calls_beside_a_builtin_type_change() {
        let helpers = Helpers::for_source("A");
        let calls = format!("{CAST}getRank() == {CAST}getDimSize(0)");
        assert_eq!(without_lookups(&calls, &helpers), calls);
        assert_eq!(
            without_lookups(&format!("isa<::mlir::VectorType>($_self) && {calls}"), &helpers),
            format!(
                "isa<::mlir::VectorType>($_self) && tdr_A::shapedRank($_self) == {CAST}getDimSize(0)"
            )
        );
    }
}
