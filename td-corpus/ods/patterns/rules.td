// RUN: check --allow all
// RUN: gen rewriters | grep ::mlir::RewritePattern {
include "mlir/TestPatterns.td"

def Unwrap : Pat<(Mix:$root (either I32:$x, (Keep $y))), (replaceWithValue $y), [(Alike $x, $root)]>;
def : Pattern<(Pair (Tag $item, I32Attr:$amount, $_)),
  [(Keep:$kept $item, (returnType $item), (location "why", $item)),
   (Tag $kept, (Call<"twice($_builder, $0)"> $amount), ConstantAttr<StrAttr, "\"new\"">),
   (Bag (variadic $item, $kept))],
  [], [(NativeCodeCallVoid<"note($0...)"> $kept, Call<"$_self.getInt()">:$amount)], (addBenefit 3)>;
