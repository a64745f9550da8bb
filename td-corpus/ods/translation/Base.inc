// Miniatures of the LLVM dialect's classes.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

class LLVM_OpBase<Dialect dialect, string mnemonic> : Op<dialect, mnemonic> {
  string llvmBuilder = "";
}
class LLVM_EnumAttrCase<string cpp, string llvm, int number> : I32EnumAttrCase<cpp, number> {
  string llvmEnumerant = llvm;
}
class LLVM_EnumAttr<string name, string llvm, list<EnumCase> cases, list<EnumCase> others = []>
    : I32EnumAttr<name, "", cases> {
  string llvmClassName = llvm;
  list<EnumCase> unsupported = others;
}
class LLVM_CEnumAttr<string name, string llvm, list<EnumCase> cases> : I32EnumAttr<name, "", cases> {
  string llvmClassName = llvm;
}

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
