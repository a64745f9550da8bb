// The result copies the type of an operand that follows a variadic one.
// RUN: eval --op shop.wrap
// RUN: gen julia
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Shop_WrapOp : Op<Shop_Dialect, "wrap", [AllTypesMatch<["gift", "out"]>]> {
  let arguments = (ins Variadic<Index>:$ribbons, AnyType:$gift);
  let results = (outs AnyType:$out);
}
