// RUN: tblgen -gen-llvmir-conversions -I .
// RUN: tblgen -gen-enum-to-llvmir-conversions -I .
// RUN: tblgen -gen-directive-decl -directives-dialect=Shop -I .
include "mlir/IR/OpBase.td"
