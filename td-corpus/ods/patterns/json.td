// RUN: ops --json
include "mlir/IR/PatternBase.td"

def Shop : Dialect { let name = "shop"; }
def Mix : Op<Shop, "mix"> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs AnyType:$out);
}
def Unused : Constraint<CPred<"$_self.use_empty()">, "unused">;

def Swap : Pat<(Mix:$root (either AnyType:$x, (NativeCodeCall<"peel($_self, $0)"> $y))),
  (Mix (Mix:$inner__0 $y, $x, (returnType "ty()"), (location "why", $x)), $inner), [(Unused:$root)]>;
// `tdr check` reports this one, and the list leaves it out.
def Faulty : Pat<(Mix $x), (replaceWithValue $x)>;
