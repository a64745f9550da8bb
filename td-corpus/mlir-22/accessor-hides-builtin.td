// Getters that collide with members of every op class.
// RUN: check
// RUN: gen op-decls
// RUN: check --ods-version 15
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_ShipOp : Shop_Op<"ship"> {
  let arguments = (ins I32:$first, Variadic<I32>:$operands);
}
def Shop_ListOp : Shop_Op<"list"> {
  let arguments = (ins StrAttr:$properties);
}
def Shop_NameOp : Shop_Op<"name"> {
  let arguments = (ins StrAttr:$operation_name);
}
