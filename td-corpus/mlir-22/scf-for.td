// RUN: eval --op scf.for
// An op with regions gets no advice.
include "mlir/Dialect/SCF/IR/SCFOps.td"
