// Each way in which result types can be inferred.
// RUN: ops
// RUN: eval --op EACH
include "mlir/TestDialect.td"

def buildable : T_Op<(ins), (outs Index, I1:$flag)>;

def same : T_Op<(ins Variadic<AnyType>:$rest, AnyType), (outs AnyType:$a, AnyType:$b),
                [SameOperandsAndResultType]>;
def same_variadic : T_Op<(ins Variadic<I32>:$all), (outs I32), [SameOperandsAndResultType]>;
let regions = (region AnyRegion:$body) in
def same_region : T_Op<(ins AnyType:$in), (outs AnyType), [SameOperandsAndResultType]>;

def first_attr : T_Op<(ins I32, TypeAttr:$type), (outs AnyType), [FirstAttrDerivedResultType]>;

def tied_attr : T_Op<(ins ElementsAttr:$value), (outs AnyType:$out),
                     [AllTypesMatch<["value", "out"]>]>;
// The optional operand comes last, but may be absent.
def tied_fixed : T_Op<(ins AnyType:$in, Optional<AnyType>:$extra), (outs AnyType:$out),
                      [AllTypesMatch<["in", "extra", "out"]>]>;
// The first trait gives a type only once the second has.
def tied_chain : T_Op<(ins AnyType:$in), (outs AnyType:$a, AnyType:$b),
  [TypesMatchWith<"", "b", "a", "wrap($_self)">, AllTypesMatch<["in", "b"]>]>;
// A trait that is both counts as a predicate.
def TiedAndNative : AllTypesMatch<["in", "out"]>, NativeOpTrait<"Elementwise">;
def tied_native : T_Op<(ins AnyType:$in), (outs AnyType:$out), [TiedAndNative]>;
def tied_element : T_Op<(ins AnyTensor:$in), (outs AnyType:$only),
                        [ShapedTypeMatchesElementCountAndTypes<"in", "only">]>;

def listed : T_Op<(ins), (outs Index), [InferTypeOpInterface]>;
def declared : T_Op<(ins), (outs Variadic<AnyType>), [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def declared_known : T_Op<(ins), (outs Index), [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def Inferring : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def through_list : T_Op<(ins), (outs AnyType), [Inferring]>;
def Typed : OpInterface<"Typed", [InferTypeOpInterface]>;
def through_base : T_Op<(ins), (outs AnyType), [Typed]>;
