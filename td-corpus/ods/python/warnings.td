// RUN: gen python-op-bindings --dialect shop | grep def
// RUN: gen python-op-bindings
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect { let name = "shop"; }
def Shop_WrapOp : Op<Shop_Dialect, "wrap"> {
  let arguments = (ins I64Prop:$sheets, Variadic<I32>:$gifts, Variadic<I32>:$bows);
}

def Bank_Dialect : Dialect { let name = "bank"; }
def Bank_PayOp : Op<Bank_Dialect, "pay">;
