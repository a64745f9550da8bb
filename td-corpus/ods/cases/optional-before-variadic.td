// Optional operands on both sides of a variadic one.
// RUN: ops
// RUN: check
// RUN: gen julia
include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Shop_ShipOp : Op<Shop_Dialect, "ship", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I1>:$rush, Variadic<F32>:$items, Optional<Index>:$dock);
}
