// Result types that the binding works out, because MLIR's C API would fail or be wrong.
// RUN: gen julia
#define NO_INFER
include "mlir/TestDialect.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

def same : T_Op<(ins Variadic<AnyType>:$rest, AnyType:$main), (outs AnyType:$a, AnyType:$b),
                [SameOperandsAndResultType]>;
def loose : T_Op<(ins Variadic<AnyType>:$many, Optional<AnyType>:$one), (outs AnyType:$out),
                 [SameOperandsAndResultType, AttrSizedOperandSegments]>;
def spread : T_Op<(ins Variadic<AnyType>:$some, Variadic<AnyType>:$more),
                  (outs AnyType:$left, AnyType:$right),
                  [SameOperandsAndResultType, AttrSizedOperandSegments]>;
def sink : T_Op<(ins AnyType:$in), (outs), [SameOperandsAndResultType]>;
def held : T_Op<(ins OptionalAttr<AnyAttr>:$what), (outs AnyType:$out),
                [FirstAttrDerivedResultType]>;
