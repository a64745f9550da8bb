// Alone, this op cannot infer. The file with the whole dialect has the say, in either order.
// RUN: ops
// RUN: ops model/whole.td
include "mlir/IR/OpBase.td"

def Part_Dialect : Dialect { let name = "part"; }
def Part_FirstOp : Op<Part_Dialect, "first"> { let results = (outs Index); }
