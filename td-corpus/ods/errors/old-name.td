// A name from an old MLIR, whose successor is not included.
// RUN: check
// RUN: eval
include "mlir/IR/OpBase.td"

def Shop : Dialect { let name = "shop"; }
def Shop_PayOp : Op<Shop, "pay", [NoSideEffect]>;
