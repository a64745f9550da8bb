// RUN: ops model/fragment.td
include "fragment.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Part_SecondOp : Op<Part_Dialect, "second">;
