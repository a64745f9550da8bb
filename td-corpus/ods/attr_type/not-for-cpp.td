// Well-formed defs for which there is no C++.
// RUN: tblgen -I. -gen-typedef-decls
// RUN: tblgen -I. -gen-typedef-decls -typedefs-dialect=shadowed
// RUN: tblgen -I. -gen-typedef-defs -typedefs-dialect=predicate
// RUN: tblgen -I. -gen-typedef-defs -typedefs-dialect=predicate --ods-version 19
// RUN: tblgen -I. -gen-attrdef-decls
// RUN: tblgen -I. -gen-attrdef-defs
include "mlir/IR/AttrTypeBase.td"

def D_shadowed : Dialect { let name = "shadowed"; }
def D_predicate : Dialect { let name = "predicate"; }

def Shadowed : TypeDef<D_shadowed, "Shadowed"> {
  let typeName = "shadowed";
  let parameters = (ins "int":$a);
  let builders = [
    AttrOrTypeBuilder<(ins "int":$b)>
  ];
}
def Predicate : TypeDef<D_predicate, "Predicate", [PredTrait<"holds", CPred<"$b">>]> {
  let typeName = "predicate";
  let parameters = (ins "int":$a);
}
