// What MLIR 22 refuses is well-formed on a base without `hasCustomAssemblyFormat` and `APIntParameter`.
// RUN: check
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }

class TypeDef {
  Dialect dialect = D;
  string cppClassName = NAME # "Type";
  string cppBaseClassName = "::mlir::Type";
  string storageClass = NAME # "Storage";
  bit genStorageClass = true;
}
def Wide : TypeDef {
  string mnemonic = "wide";
  dag parameters = (ins "::llvm::APInt":$value);
}
