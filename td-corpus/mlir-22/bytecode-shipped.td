// RUN: check
// RUN: check -DLLVM
// RUN: gen bytecode --bytecode-dialect Builtin | grep return readDense
// RUN: gen bytecode --bytecode-dialect Quant | grep case
// RUN: gen bytecode --bytecode-dialect Tosa | grep reader
// RUN: gen bytecode -DLLVM | grep readDIFileAttr
#ifdef LLVM
include "mlir/Dialect/LLVMIR/LLVMDialectBytecode.td"
#else
include "mlir/Dialect/Quant/IR/QuantDialectBytecode.td"
include "mlir/Dialect/Tosa/IR/TosaDialectBytecode.td"
#endif
