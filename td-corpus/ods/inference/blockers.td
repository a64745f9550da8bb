// Each thing that stands in the way of inference.
// RUN: eval --op EACH
include "mlir/TestDialect.td"

def no_results : T_Op<(ins I32:$in), (outs)>;
def unknown : T_Op<(ins AnyType:$in), (outs Index:$known, AnyType:$open)>;
def optional : T_Op<(ins), (outs Optional<Index>:$maybe)>;
def same_variadic : T_Op<(ins I32:$in), (outs Variadic<I32>:$all), [SameOperandsAndResultType]>;
def cycle : T_Op<(ins), (outs AnyType:$a, AnyType:$b), [AllTypesMatch<["a", "b"]>]>;
def backwards : T_Op<(ins AnyType:$in), (outs AnyType:$out),
                     [TypesMatchWith<"", "out", "in", "$_self">]>;

let regions = (region AnyRegion:$body) in {
  def region_implied : T_Op<(ins), (outs Index)>;
  def region_listed : T_Op<(ins), (outs AnyType), [InferTypeOpInterface]>;
}
