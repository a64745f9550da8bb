// The result type comes from an attribute; the op has no inference interface.
// RUN: eval --op EACH
// RUN: gen julia
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Shop_SampleOp : Op<Shop_Dialect, "sample", [FirstAttrDerivedResultType]> {
  let arguments = (ins ElementsAttr:$contents);
  let results = (outs AnyTensor:$made);
}
def Shop_BlendOp : Op<Shop_Dialect, "blend", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$base, AnyType:$extra);
  let results = (outs AnyType:$mixed);
}
