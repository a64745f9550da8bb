include "mlir/IR/OpBase.td"

def Till_Dialect : Dialect {
  let name = "till";
}

def Till_OpenOp : Op<Till_Dialect, "open"> {
  let arguments = (ins I32Attr:$delay);
}

def Till_PayOp : Op<Till_Dialect, "pay"> {
  let arguments = (ins UnitAttr:$exact);
}
