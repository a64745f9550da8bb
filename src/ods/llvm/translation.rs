//! What ops and enums say about their translation to LLVM IR.

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Enum, Features, Model, Op, Part};
use crate::records::{Record, Records};

const OP_CLASS: &str = "LLVM_OpBase";
const SCOPED_ENUM: &str = "LLVM_EnumAttr";
const PLAIN_ENUM: &str = "LLVM_CEnumAttr";

const KEYWORDS: [(&str, Piece); 4] = [
    ("_resultType", Piece::ResultType),
    ("_hasResult", Piece::HasResult),
    ("_numOperands", Piece::OperandCount),
    ("_location", Piece::Location),
];

/// A stretch of an op's `llvmBuilder`.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'r> {
    Code(&'r str),
    Operand { name: &'r str, is_variadic: bool },
    Attribute(&'r str),
    Result(&'r str),
    ResultType,
    HasResult,
    OperandCount,
    Location,
}

/// The ops that have an `llvmBuilder`, and what is wrong with those of them that are ill-formed.
pub(crate) fn ops(records: &Records, features: Features) -> (Model<'_>, Vec<Diagnostic>) {
    let defs = records.defs_of(OP_CLASS).filter(|&def| !builder_text(def).is_empty());
    Model::read_ops(records, features, &Vec::from_iter(defs))
}

fn builder_text(op: Record<'_>) -> &str {
    if op.is_a(OP_CLASS) { op.text("llvmBuilder") } else { "" }
}

/// The op's `llvmBuilder`, with the meaning of each `$name`.
pub(crate) fn builder<'r>(op: &Op<'r>) -> Result<Vec<Piece<'r>>, Diagnostic> {
    let (mut pieces, mut rest) = (Vec::new(), builder_text(op.record()));
    while let Some((code, after)) = rest.split_once('$') {
        pieces.push(Piece::Code(code));
        if let Some(after) = after.strip_prefix('$') {
            pieces.push(Piece::Code("$"));
            rest = after;
            continue;
        }
        rest = after.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
        pieces.push(variable(op, &after[..after.len() - rest.len()])?);
    }
    pieces.push(Piece::Code(rest));
    Ok(pieces)
}

fn variable<'r>(op: &Op<'r>, name: &'r str) -> Result<Piece<'r>, Diagnostic> {
    let error = |fault: &str| {
        op.record().error(format!("the `llvmBuilder` of `{}` has `${name}`, {fault}", op.name()))
    };
    match op.named_parts().find(|part| part.0 == name).map(|part| part.1) {
        Some(Part::Operand(index)) => {
            Ok(Piece::Operand { name, is_variadic: op.operands()[index].arity().is_variadic() })
        }
        Some(Part::Attribute(_)) => Ok(Piece::Attribute(name)),
        Some(Part::Result(_)) => Ok(Piece::Result(name)),
        Some(_) => {
            Err(error("which is no operand, attribute or result")
                .with_hint("call its getter on `op`"))
        }
        None if name.is_empty() => {
            Err(error("with no name after it").with_hint("write `$$` for a dollar sign"))
        }
        None => KEYWORDS.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
            let names = op.named_parts().map(|it| it.0).chain(KEYWORDS.map(|it| it.0));
            let all = || {
                let keywords = KEYWORDS.map(|it| it.0).join("`, `$");
                format!("it can name an operand, an attribute, a result, or `${keywords}`").into()
            };
            error("which names nothing").with_hints([did_you_mean(name, names).unwrap_or_else(all)])
        }),
    }
}

/// An enum whose cases stand for those of one in LLVM.
pub(crate) struct LlvmEnum<'r> {
    pub source: Enum<'r>,
    /// LLVM's enum, or else the namespace of its constants.
    pub scope: &'r str,
    /// Whether `scope` is a namespace, so that LLVM's values are plain integers.
    pub is_plain: bool,
    /// The defs of LLVM's cases that MLIR has no case for.
    pub unsupported: Vec<Record<'r>>,
}

impl<'r> LlvmEnum<'r> {
    pub fn all(records: &'r Records) -> Vec<Self> {
        let read = |source: Enum<'r>| {
            let (record, is_scoped) = (source.record(), source.record().is_a(SCOPED_ENUM));
            (is_scoped || record.is_a(PLAIN_ENUM)).then(|| LlvmEnum {
                source,
                scope: record.text("llvmClassName").trim(),
                is_plain: !is_scoped,
                unsupported: if is_scoped { record.list("unsupported") } else { Vec::new() },
            })
        };
        Enum::all(records).into_iter().filter_map(read).collect()
    }

    /// What LLVM calls a case, within [`Self::scope`].
    pub fn enumerant(case: Record<'r>) -> &'r str {
        case.text("llvmEnumerant").trim()
    }
}

/// A warning for an input that cannot have any op to translate.
pub(crate) fn lacks_ops(records: &Records) -> Option<Diagnostic> {
    lacks(records, OP_CLASS, "LLVMOpBase.td")
}

/// A warning for an input that cannot have any enum to translate.
pub(crate) fn lacks_enums(records: &Records) -> Option<Diagnostic> {
    lacks(records, SCOPED_ENUM, "LLVMEnums.td")
}

fn lacks(records: &Records, class: &str, file: &str) -> Option<Diagnostic> {
    records.class(class).is_none().then(|| {
        Diagnostic::warning(format!(
            "there is nothing to convert: the input has no class `{class}`"
        ))
        .with_hint(format!("it is in `mlir/Dialect/LLVMIR/{file}`"))
    })
}
