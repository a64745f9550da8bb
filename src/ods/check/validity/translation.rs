//! The faults that leave an op or an enum without a working translation to LLVM IR.

use super::faults::Faults;
use crate::ods::Op;
use crate::ods::llvm::translation::{LlvmEnum, builder};

pub(crate) fn op_faults(ops: &[Op]) -> Faults {
    ops.iter().filter_map(|op| builder(op).err()).collect()
}

pub(crate) fn enum_faults(enums: &[LlvmEnum]) -> Faults {
    let mut faults = Faults::default();
    for it in enums {
        let (name, record) = (it.source.name(), it.source.record());
        if !it.is_plain {
            faults.cpp_type(it.scope, || format!("LLVM's side of enum `{name}`"), record);
        }
        let cases = it.source.cases().into_iter().map(|case| case.record());
        let all = cases.chain(it.unsupported.iter().copied());
        for case in all.filter(|&case| LlvmEnum::enumerant(case).is_empty()) {
            let message = format!("a case of enum `{name}` does not say what LLVM calls it");
            let hint = "make it an `LLVM_EnumAttrCase`, with LLVM's name as the third argument";
            faults.add(case.error(message).with_hint(hint));
        }
    }
    faults
}
