// Right: an error; a hint should name Interfaces/InferTypeOpInterface.td, not the different trait SameOperandsAndResultShape.
// RUN: check
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_CopyOp : Shop_Op<"copy", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$item);
  let results = (outs AnyType);
  let assemblyFormat = "$item attr-dict `:` type($item)";
}
