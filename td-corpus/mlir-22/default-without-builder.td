// A default needs a constBuilderCall, or the getter would meet a null attribute.
// RUN: check
// RUN: gen op-defs
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_NoteAttr : Attr<CPred<"::llvm::isa<::mlir::StringAttr>($_self)">, "note"> {
  let storageType = "::mlir::StringAttr";
  let returnType = "::llvm::StringRef";
}
def Shop_WrapOp : Shop_Op<"wrap"> {
  let arguments = (ins DefaultValuedAttr<Shop_NoteAttr, "\"none\"">:$note);
}
