// Unusual ops from which mlir-tblgen makes working code.
// RUN: check
// RUN: gen op-decls | grep MLIR_DECLARE
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class With<string name, dag args = (ins), list<Trait> traits = []> : Op<D, name, traits> {
  let arguments = args;
}

def D_Blocks : With<"blocks"> {
  let regions = (region Constraint<CPred<"$_self.empty()">>:$plain, AnySuccessor:$misplaced);
  let successors = (successor SuccessorConstraint<?>:$next);
}
def D_Ties : With<"ties", (ins I32:$a, Variadic<I32>:$b), [
  AllTypesMatch<["a", "b.front()", "_op.getOperand(1)"]>,
  TypesMatchWith<"", "a", "b[0]", "$_self">,
  AllTypesMatch<["never_compared"]>,
  PredOpTrait<"", CPred<[{ !$_op.hasAttr("$text") /* $comment */ }]>>,
]>;

class Count { string type = "int"; string defaultValue = "1"; }
def D_Built : With<"built"> { let builders = [OpBuilder<(ins Count<>:$count)>]; }
