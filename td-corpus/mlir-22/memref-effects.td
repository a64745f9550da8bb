// RUN: eval --op memref.load
// RUN: ops --trait MemoryEffectsOpInterface
// RUN: ops --trait NoMemoryEffect
include "mlir/Dialect/MemRef/IR/MemRefOps.td"
