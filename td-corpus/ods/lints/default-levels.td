// One lint of each default level: off, warning, error.
// RUN: check
// RUN: check --warn all
// RUN: check --deny all
// RUN: check --deny all --warn all
// RUN: check --allow all --warn all
// RUN: check --allow all --deny all
// RUN: check --allow all --warn accessor-clash --deny declared-inference
// RUN: check --deny all --warn no-type-source --allow no-type-source
include "mlir/TestDialect.td"

def off : T_Op<(ins), (outs I32), [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def warned : T_Op<(ins), (outs AnyType), [SameOperandsAndResultType]>;
def denied : T_Op<(ins I32:$a_b, I32:$aB), (outs)>;
