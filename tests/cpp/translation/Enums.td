include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

// LLVMEnums.td would bring the LLVM dialect's enums, which its header declares already.
#ifdef OWN_ENUMS_ONLY
class LLVM_EnumAttrCase<string cpp, string text, string llvm, int number>
    : I64EnumAttrCase<cpp, number, text>;
class LLVM_CEnumAttr<string name, string llvm, string summary, list<LLVM_EnumAttrCase> cases>
    : I64EnumAttr<name, summary, cases>;
class LLVM_EnumAttr<string name, string llvm, string summary, list<LLVM_EnumAttrCase> cases,
    list<LLVM_EnumAttrCase> others> : I64EnumAttr<name, summary, cases>;
#else
include "mlir/Dialect/LLVMIR/LLVMEnums.td"
#endif

def Metal_Dialect : Dialect {
  let name = "metal";
  let cppNamespace = "::mlir::metal";
  let useDefaultAttributePrinterParser = 1;
}

include "Clauses.td"

let cppNamespace = "::mlir::metal" in {
  def Test : LLVM_EnumAttr<"Test", "::llvm::CmpInst::Predicate", "a comparison", [
    LLVM_EnumAttrCase<"Same", "same", "ICMP_EQ", 0>,
    LLVM_EnumAttrCase<"Lighter", "lighter", "ICMP_SLT", 5>,
  ], [LLVM_EnumAttrCase<"Bad", "bad", "BAD_ICMP_PREDICATE", 6>]>;

  def Mould : LLVM_CEnumAttr<"Mould", "::llvm::CallingConv", "a calling convention", [
    LLVM_EnumAttrCase<"Quick", "quick", "Fast", 0>,
    LLVM_EnumAttrCase<"Chilled", "chilled", "Cold", 1>,
  ]>;
}
