// An interface method argument is a type constraint, not a C++ type string.
// RUN: check
// RUN: ops
include "mlir/IR/OpBase.td"
def Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"cost", "int", "cost", (ins I32:$count)>];
}
