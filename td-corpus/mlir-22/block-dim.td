// RUN: eval --op GPU_BlockDimOp
// The op that the README shows.
include "mlir/Dialect/GPU/IR/GPUOps.td"
