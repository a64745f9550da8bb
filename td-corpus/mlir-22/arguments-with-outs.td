// Arguments that start with `outs` are accepted, with a warning.
// RUN: check
// RUN: gen op-decls | grep getItem()
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Shop_ScanOp : Op<Shop_Dialect, "scan"> {
  let arguments = (outs I32:$item);
}
