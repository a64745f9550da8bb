//! A cheaper way for some releases of MLIR to register an op.
//!
//! For each op, `addOperations` instantiates a model with two dozen virtual methods, and four
//! templates for each trait, which is much of the time that a dialect takes to compile. The header
//! specializes that model (`specialization.h`) to one class for all ops (`model.h`), which reads a
//! constant table (`tables.h`).
//!
//! That class restates what MLIR's own model does, and would go wrong in silence where MLIR
//! differs. So the preprocessor turns it on only for the exact releases that the tests run on.

use std::sync::LazyLock;

use super::members::Members;
use super::subject::Subject;
use crate::generate::writer::Writer;
use crate::ods::Op;

/// The major, minor and patch numbers of the releases on which the twin builds run.
const TESTED: &[[u32; 3]] = &[[19, 1, 7], [20, 1, 8], [21, 1, 8], [22, 1, 8]];

/// The shared C++, in which `@` stands for its tag.
fn template() -> String {
    let is_release = |[major, minor, patch]: &[u32; 3]| {
        format!(
            "(LLVM_VERSION_MAJOR == {major} && LLVM_VERSION_MINOR == {minor} && \
             LLVM_VERSION_PATCH == {patch})"
        )
    };
    format!(
        include_str!("frame.h.in"),
        is_tested = Vec::from_iter(TESTED.iter().map(is_release)).join(" || \\\n    "),
        model = include_str!("model.h"),
        tables = include_str!("tables.h"),
        specialization = include_str!("specialization.h"),
    )
}

struct Shared {
    /// Part of each global name. It is a hash of the text, so that the output of different
    /// releases of tdr can meet in one program.
    tag: String,
    text: String,
}

static SHARED: LazyLock<Shared> = LazyLock::new(|| {
    let template = template();
    // FNV-1a, which is the same on every machine.
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let tag = format!("{:08X}", template.bytes().fold(0x811C_9DC5, mix));
    Shared { text: template.replace('@', &tag), tag }
});

/// The file of an op without a namespace may be included inside one, where nothing of MLIR's can be
/// specialized.
fn may_share_model(op: &Op) -> bool {
    !op.features.ops.changed_op_model && !op.cpp_namespace().is_empty()
}

/// Writes what all ops share. In a translation unit, the first header that has it counts.
pub(super) fn write_shared(w: &mut Writer, ops: &[&Op]) {
    if ops.iter().any(|op| may_share_model(op)) {
        w.line(&SHARED.text);
    }
}

/// These stand in for `mlir::Op` and for MLIR's model, which the user may have made friends.
pub(super) fn add_friends(subject: &Subject, members: &mut Members) {
    if may_share_model(subject.op) {
        members.declare(|class| {
            let namespace = format!("::tdr_detail_{}", SHARED.tag);
            class.declare(format!("template <typename> friend struct {namespace}::Calls;"));
            class.declare(format!(
                "template <typename, typename> friend struct {namespace}::PropertyCalls;"
            ));
        });
    }
}

/// Follows the op's class, at global scope.
pub(super) fn write_model(w: &mut Writer, op: &Op) {
    if may_share_model(op) {
        w.line(format_args!("TDR_DETAIL_{}_MODEL({})", SHARED.tag, op.cpp_name()));
    }
}
