include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Shop_OpenOp : Op<Shop_Dialect, "open"> {
  let arguments = (ins I32Attr:$hour);
  let assemblyFormat = "$hour attr-dict";
}
