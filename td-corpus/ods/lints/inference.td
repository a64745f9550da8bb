// RUN: check
// RUN: check --warn declared-inference --allow no-type-source
include "mlir/TestDialect.td"

def no_operand : T_Op<(ins), (outs AnyType), [SameOperandsAndResultType]>;
def no_attribute : T_Op<(ins I32), (outs AnyType), [FirstAttrDerivedResultType]>;
def declared : T_Op<(ins I32:$a), (outs I32),
  [SameOperandsAndResultType, DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def fine_open : T_Op<(ins), (outs AnyType), [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def fine_listed : T_Op<(ins), (outs I32), [InferTypeOpInterface]>;
