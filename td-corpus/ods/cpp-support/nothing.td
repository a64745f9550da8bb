// An input with nothing for a generator gives a file with only the banner.
// RUN: tblgen -gen-dialect-decls -I .
// RUN: tblgen -gen-enum-defs -I .
// RUN: tblgen -gen-op-interface-decls -I .
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
