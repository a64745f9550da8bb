// Names that clash once they are spelled in Julia, or that would hide what the bindings use.
// RUN: gen julia
include "mlir/IR/OpBase.td"

def Hard_Dialect : Dialect { let name = "module"; }

def Dashed : Op<Hard_Dialect, "a-b">;
def Dotted : Op<Hard_Dialect, "a.b">;
def Plain : Op<Hard_Dialect, "a_b">;
def Eval : Op<Hard_Dialect, "eval">;
def Init : Op<Hard_Dialect, "__init__">;
def Context : Op<Hard_Dialect, "context">;
def LikeModule : Op<Hard_Dialect, "module">;
def LikeType : Op<Hard_Dialect, "Value">;
def Blank : Op<Hard_Dialect, "_">;
def Length : Op<Hard_Dialect, "length", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$length, I32, I32:$operand_1, Optional<I32>:$nothing,
                       I32Attr:$end, OptionalAttr<I32Attr>:$end_, I32Attr:$location);
  let results = (outs AnyType:$_results);
  let regions = (region VariadicRegion<AnyRegion>:$operands);
  let successors = (successor AnySuccessor);
}
