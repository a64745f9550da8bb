// A predicate trait is tested only if its def has parameters.
// RUN: check
// RUN: tblgen -I. -gen-typedef-doc
include "mlir/IR/AttrTypeBase.td"

def Shop : Dialect { let name = "shop"; }
class T<Pred test> : TypeDef<Shop, NAME, [PredTrait<"it is in stock", test>]> {
  let typeName = "shop." # NAME;
}

def Blank : Pred;
def Bag : T<Blank>;
def Box : T<CPred<"$count != 0">> { let parameters = (ins "int":$count); }
