// Ill-formed arguments, results, regions and successors. One run reports them all.
// RUN: check
include "mlir/TestDialect.td"

def unnamed_attr : T_Op<(ins I32, I32Attr), (outs)>;
def unnamed_prop : T_Op<(ins I64Prop), (outs)>;
def repeated : T_Op<(ins I32:$a, I32Attr:$a, I32:$b), (outs I32:$b)>;
// The trait names an argument that is there, so it adds no error of its own.
def no_constraint : T_Op<(ins "int":$a, $b), (outs I32Attr:$c), [AllTypesMatch<["a", "c"]>]>;
def swapped : T_Op<(outs I32), (ins I32)>;
def derived_argument : T_Op<(ins DerivedAttr<"int", "return 1;">:$a), (outs)>;
def nested_result : T_Op<(ins), (outs VariadicOfVariadic<I32, "sizes">:$a)>;
def no_sizes : T_Op<(ins VariadicOfVariadic<I32, "sizes">:$a), (outs)>;
def stored_field : T_Op<(ins), (outs)> {
  Attr extra = I32Attr;
}
def blocks : T_Op<(ins), (outs)> {
  let regions = (region VariadicRegion<AnyRegion>:$many, AnyRegion:$one, I32:$type);
  let successors = (successor AnySuccessor:$one, AnyRegion:$other);
}
def unset : T_Op<?, (outs)>;
def nameless : Op<T_Dialect, ?>;
def Unnamed : Dialect { let cppNamespace = ""; }
foreach name = ["a", "b"] in def : Op<Unnamed, name>;

multiclass Pair {
  def _left : T_Op<(ins UnitAttr), (outs)>;
}
defm made : Pair;
