// RUN: eval --op t.backwards | grep by
// RUN: eval --op t.rivals | grep by
// RUN: eval --op t.groups --ods-version 15 | grep by
// Ties apply in order, round after round.
include "mlir/TestDialect.td"

class From<string known, string made> : TypesMatchWith<"", known, made, "$_self">;

def backwards : T_Op<(ins AnyType:$in), (outs AnyType:$a, AnyType:$b, AnyType:$c),
                     [From<"b", "c">, From<"a", "b">, From<"in", "a">]>;
// `c` could follow `a` in the second round, but follows `b` in the first.
def rivals : T_Op<(ins AnyType:$in), (outs AnyType:$a, AnyType:$b, AnyType:$c),
  [From<"a", "c">, From<"in", "a">, From<"a", "b">, From<"b", "c">]>;
def groups : T_Op<(ins AnyType:$x, AnyType:$y, AnyType:$z), (outs AnyType:$a, AnyType:$b, AnyType:$c),
  [AllTypesMatch<["x", "a"]>, AllTypesMatch<["y", "b"]>, AllTypesMatch<["z", "c"]>,
   AllTypesMatch<["b", "a"]>]>;
