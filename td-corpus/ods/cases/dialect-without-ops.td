// A dialect file that defines no operations.
// RUN: ops --json
// RUN: eval --op shop.count
// RUN: gen julia
include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
