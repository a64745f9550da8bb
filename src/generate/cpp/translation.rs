//! `llvmir-conversions` and its kin: the code that translates ops and enums to LLVM IR.

use rustc_hash::FxHashSet;

use super::{code, file, getter, literal};
use crate::diagnostic::Error;
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators};
use crate::ods::check::validity;
use crate::ods::llvm::translation::{self, LlvmEnum, Piece};
use crate::records::Record;

generators! {
    /// C++ statements that translate each op with an `llvmBuilder` to LLVM IR
    "llvmir-conversions" => Cpp(|input, ()| ops(input)), subjects: &["Op"];
    /// C++ functions that convert enums to LLVM's
    "enum-to-llvmir-conversions" => Cpp(|input, ()| enums(input, "to", to_llvm)), subjects: ENUMS;
    /// C++ functions that convert enums from LLVM's
    "enum-from-llvmir-conversions" => Cpp(|input, ()| enums(input, "from", from_llvm)),
        subjects: ENUMS;
}

/// The file goes into a function that has `opInst`, `builder` and `moduleTranslation`.
fn ops(input: &Input) -> Result<Generated, Error> {
    let (model, errors) = translation::ops(input.records, input.features);
    Error::if_any(errors)?;
    validity::translation::op_faults(model.ops()).refuse()?;
    let mut w = file("Translations of ops to LLVM IR", input.records);
    for op in model.ops() {
        let body = String::from_iter(translation::builder(op)?.into_iter().map(expression));
        let open = format!("if (auto op = ::llvm::dyn_cast<{}>(opInst)) {{", op.cpp_name());
        w.block(open, "}", |w| {
            code(w, &body);
            w.line("return ::mlir::success();");
        });
    }
    Ok(Generated::new(w, Vec::from_iter(translation::lacks_ops(input.records))))
}

fn expression(piece: Piece) -> String {
    let get = |name| format!("op.{}()", getter(name, ""));
    match piece {
        Piece::Code(code) => code.to_owned(),
        Piece::Operand { name, is_variadic } => {
            let plural = if is_variadic { "s" } else { "" };
            format!("moduleTranslation.lookupValue{plural}({})", get(name))
        }
        Piece::Attribute(name) => get(name),
        Piece::Result(name) => format!("moduleTranslation.mapValue({})", get(name)),
        Piece::ResultType => "moduleTranslation.convertType(op.getResult().getType())".to_owned(),
        Piece::HasResult => "(opInst.getNumResults() == 1)".to_owned(),
        Piece::OperandCount => "opInst.getNumOperands()".to_owned(),
        Piece::Location => "opInst.getLoc()".to_owned(),
    }
}

fn enums(input: &Input, way: &str, write: fn(&mut Writer, &Sides)) -> Result<Generated, Error> {
    let enums = LlvmEnum::all(input.records);
    validity::enums::faults(&Vec::from_iter(enums.iter().map(|it| it.source))).refuse()?;
    validity::translation::enum_faults(&enums).refuse()?;
    let mut w = file(&format!("Conversions of enums {way} LLVM IR"), input.records);
    for it in &enums {
        write(&mut w, &Sides::new(it));
        w.blank();
    }
    Ok(Generated::new(w, Vec::from_iter(translation::lacks_enums(input.records))))
}

/// An enum in the C++ of MLIR and of LLVM.
struct Sides<'r> {
    name: &'r str,
    mlir_type: String,
    llvm_type: &'r str,
    cases: Vec<Case>,
    unsupported: Vec<String>,
}

struct Case {
    number: u64,
    mlir: String,
    llvm: String,
}

impl<'r> Sides<'r> {
    fn new(it: &LlvmEnum<'r>) -> Self {
        let name = it.source.name();
        let mlir_type = format!("{}::{name}", it.source.cpp_namespace());
        let in_llvm = |case: Record| {
            let value = format!("{}::{}", it.scope, LlvmEnum::enumerant(case));
            if it.is_plain { format!("int64_t({value})") } else { value }
        };
        let cases = it.source.cpp_cases().into_iter().map(|case| Case {
            number: case.value,
            mlir: format!("{mlir_type}::{}", case.symbol),
            llvm: in_llvm(case.record),
        });
        let cases = cases.collect();
        let unsupported = it.unsupported.iter().copied().map(in_llvm).collect();
        let llvm_type = if it.is_plain { "int64_t" } else { it.scope };
        Sides { name, mlir_type, llvm_type, cases, unsupported }
    }
}

/// Of several cases that share a label, the first counts, here and in [`from_llvm`].
fn to_llvm(w: &mut Writer, it: &Sides) {
    let Sides { name, mlir_type, llvm_type, .. } = it;
    let mut seen = FxHashSet::default();
    let cases = it.cases.iter().filter(|case| seen.insert(case.number));
    let arms = cases.map(|Case { mlir, llvm, .. }| format!("case {mlir}: return {llvm};"));
    let head = format!("static {llvm_type} convert{name}ToLLVM({mlir_type} value)");
    switch_function(w, &head, arms, &format!("no case of {name} has this value"));
}

fn from_llvm(w: &mut Writer, it: &Sides) {
    let Sides { name, mlir_type, llvm_type, .. } = it;
    let supported = it.cases.iter().map(|case| (&case.llvm, format!("return {};", case.mlir)));
    // With these listed too, the compiler warns when LLVM gains a case.
    let unsupported = it.unsupported.iter().map(|label| (label, "break;".to_owned()));
    let mut seen = FxHashSet::default();
    let arms = supported.chain(unsupported).filter(|arm| seen.insert(arm.0));
    let arms = arms.map(|(label, action)| format!("case {label}: {action}"));
    let head = format!("inline {mlir_type} convert{name}FromLLVM({llvm_type} value)");
    switch_function(w, &head, arms, &format!("{name} has no case for this value of LLVM's"));
}

fn switch_function(w: &mut Writer, head: &str, arms: impl Iterator<Item = String>, fault: &str) {
    w.block(format_args!("[[maybe_unused]] {head} {{"), "}", |w| {
        w.block("switch (value) {", "}", |w| arms.for_each(|arm| w.line(arm)));
        w.line(format_args!("llvm_unreachable({});", literal(fault)));
    });
}
