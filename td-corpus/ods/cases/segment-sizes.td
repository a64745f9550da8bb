// Two variadic operand groups and two variadic result groups.
// RUN: ops
// RUN: check
// RUN: gen julia
// RUN: gen julia --ods-version 16 | grep sizes
// RUN: gen julia --ods-version 15 | grep sizes
include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Shop_SortOp : Op<Shop_Dialect, "sort", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<I32>:$fresh, Variadic<I32>:$stale);
  let results = (outs Variadic<I32>:$kept, Variadic<I32>:$binned);
}
