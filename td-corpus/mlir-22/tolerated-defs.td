// Odd defs that mlir-tblgen turns into working C++.
// RUN: check --allow all
// RUN: gen typedef-decls | grep get
// RUN: gen dialect-decls | grep dyn_cast_if_present
// RUN: gen enum-decls | grep All =
// RUN: gen dialect-interface-decls | grep virtual
// RUN: gen pass-decls | grep void register
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"

def D : Dialect {
  let name = "d";
  let cppNamespace = "::mlir::d";
  let discardableAttrs = (ins UnitAttr:$mark);
}

// No generated function takes these parameters, so their names can be anything.
let genStorageClass = false, skipDefaultBuilders = true in {
  def : TypeDef<D, "Own"> {
    let typeName = "d.own";
    let parameters = (ins "int":$default, "int":$allocator);
  }
  def Opaque : TypeDef<D, "Opaque"> {
    let typeName = "d.opaque";
    let parameters = (ins 4:$a, "int":$a);
    let genAccessors = false;
  }
}

// The second builder replaces the first, which leaves room for the third.
def Built : TypeDef<D, "Built"> {
  let typeName = "d.built";
  let parameters = (ins "int":$a);
  let builders = [
    TypeBuilder<(ins "char":$a, CArg<"char", "0">:$b)>,
    TypeBuilder<(ins "char":$a, "char":$b, CArg<"char", "0">:$c)>,
    TypeBuilder<(ins "char":$a)>,
  ];
}

def Spaced : I32BitEnum<"Spaced", "", [I32BitEnumCaseBit<"One ", 0, "one">, I32BitEnumCase<"All", -1>]>;

def Callable : DialectInterface<"Callable"> {
  let methods = [InterfaceMethod<"", "int", "operator()", (ins "int":$impl), "return impl;">];
}

def inline : Pass<"inline">;
def Fold : Pass<"fold">;
def FoldPass : Pass<"fold-again">;
