// RUN: check
// RUN: check -DLLVM
// RUN: gen bytecode --bytecode-dialect Builtin | grep LogicalResult write
// RUN: gen bytecode --bytecode-dialect Quant | grep LogicalResult write
// RUN: gen bytecode --bytecode-dialect Tosa | grep LogicalResult write
// RUN: gen bytecode -DLLVM | grep LogicalResult write
#ifdef LLVM
include "mlir/Dialect/LLVMIR/LLVMDialectBytecode.td"
#else
include "mlir/Dialect/Quant/IR/QuantDialectBytecode.td"
include "mlir/Dialect/Tosa/IR/TosaDialectBytecode.td"
#endif
