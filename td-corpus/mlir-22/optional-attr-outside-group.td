// Right: no crash; what is printed parses again, or the format is refused.
// RUN: check
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_TagOp : Shop_Op<"tag"> {
  let arguments = (ins OptionalAttr<StrAttr>:$text);
  let assemblyFormat = "$text attr-dict";
}
def Shop_CountOp : Shop_Op<"count"> {
  let arguments = (ins OptionalAttr<I64Attr>:$limit);
  let assemblyFormat = "`upto` $limit `items` attr-dict";
}
