// An op with regions whose C++ is in jaxlib, so that MLIR can be asked for its result types.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Host_Dialect : Dialect { let name = "stablehlo"; }

def Host_LoopOp : Op<Host_Dialect, "while", [InferTypeOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$firstValues);
  let results = (outs Variadic<AnyType>:$lastValues);
  let regions = (region AnyRegion:$test, AnyRegion:$step);
}
