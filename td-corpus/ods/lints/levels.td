// A lint's own name beats `all`. The same file twice gives each finding once.
// RUN: check lints/levels.td
// RUN: check --allow all
// RUN: check --allow accessor-clash
// RUN: check --deny accessor-clash --allow all
// RUN: check --deny all --allow accessor-clash
include "mlir/TestDialect.td"

def both : T_Op<(ins I32:$a_b, I32:$aB), (outs I32), [ConstantLike]>;
