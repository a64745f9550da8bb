// A trait with an unset argument has no C++ name.
// RUN: check
// RUN: gen op-decls
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Shop_LineOp : Op<Shop_Dialect, "line", [HasParent<?>]>;
