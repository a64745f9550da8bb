//! A cheaper way for MLIR to register an op.
//!
//! For each op, `addOperations` instantiates a model with two dozen virtual methods, and four
//! templates for each trait, which is much of the time that a dialect takes to compile. The header
//! specializes that model (`specializations.h`) to one class for all ops (`model.h`), which reads a
//! constant table (`tables.h`).

use super::members::Members;
use super::subject::Subject;
use crate::generate::writer::Writer;
use crate::ods::Op;

/// The number changes, here and in `specializations.h`, whenever one of the three files does, so
/// that the output of different releases of tdr can meet in one program.
const NAMESPACE: &str = "tdr_detail_2";
const GUARD: &str = "TDR_DETAIL_2";

/// The file of an op without a namespace may be included inside one, where nothing of MLIR's can be
/// specialized.
fn shares_model(op: &Op) -> bool {
    !op.cpp_namespace().is_empty()
}

/// Writes what all ops share. In a translation unit, the first header that has it counts.
pub(super) fn write_shared(w: &mut Writer, ops: &[&Op]) {
    if !ops.iter().any(|op| shares_model(op)) {
        return;
    }
    w.line(format_args!("#ifndef {GUARD}\n#define {GUARD}"));
    w.line("namespace mlir {\nclass InferTypeOpInterface;\n} // namespace mlir\n");
    w.line(format_args!("namespace {NAMESPACE} {{"));
    w.line(include_str!("model.h"));
    w.line(format_args!("{}}} // namespace {NAMESPACE}\n", include_str!("tables.h")));
    w.line(format_args!("{}#endif // {GUARD}\n", include_str!("specializations.h")));
}

/// These stand in for `mlir::Op` and for MLIR's model, which the user may have made friends.
pub(super) fn add_friends(subject: &Subject, members: &mut Members) {
    if shares_model(subject.op) {
        members.declare(|class| {
            class.declare(format!("template <typename> friend struct ::{NAMESPACE}::Calls;"));
            class.declare(format!(
                "template <typename, typename> friend struct ::{NAMESPACE}::PropertyCalls;"
            ));
        });
    }
}

/// Follows the op's class, at global scope.
pub(super) fn write_model(w: &mut Writer, op: &Op) {
    if shares_model(op) {
        w.line(format_args!("{GUARD}_MODEL({})", op.cpp_name()));
    }
}
