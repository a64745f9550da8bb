// Older releases infer less.
// RUN: ops --ods-version 14
// RUN: ops --ods-version 15
// RUN: ops --ods-version 16
// RUN: eval --op transformed --ods-version 15
// RUN: eval --op same --ods-version 14
// RUN: eval --op beside_variadic --ods-version 14
include "mlir/TestDialect.td"

def same : T_Op<(ins AnyType:$in), (outs AnyType), [SameOperandsAndResultType]>;
def from_attr : T_Op<(ins ElementsAttr:$value), (outs AnyType:$out),
                     [AllTypesMatch<["value", "out"]>]>;
def from_variadic : T_Op<(ins Variadic<AnyType>:$in), (outs AnyType:$out),
                         [AllTypesMatch<["in", "out"]>]>;
def beside_variadic : T_Op<(ins Variadic<I32>:$all), (outs I32)>;
def from_result : T_Op<(ins), (outs Index:$a, AnyType:$b), [AllTypesMatch<["a", "b"]>]>;
def transformed : T_Op<(ins AnyType:$in), (outs AnyType:$out),
                       [TypesMatchWith<"", "in", "out", "wrap($_self)">]>;
def transitive : T_Op<(ins AnyType:$in), (outs Index:$a, AnyType:$b),
                      [AllTypesMatch<["a", "b"]>, AllTypesMatch<["in", "a"]>]>;
