include "mlir/IR/OpBase.td"

def Priced : AttrInterface<"Priced"> {
  let cppNamespace = "::garden";
  let methods = [InterfaceMethod<"", "int", "getPrice">];
}

def Growing : AttrInterface<"Growing", [Priced]> {
  let cppNamespace = "::garden";
  let methods = [
    InterfaceMethod<"", "int", "getHeightAfter", (ins "int":$years)>,
    StaticInterfaceMethod<"", "int", "getSeasons">,
    InterfaceMethod<"", "int", "getWater", (ins), "", "return 1;">,
    InterfaceMethod<"", "int", "getLight", (ins), "", "return 2;">,
    InterfaceMethod<"", "int", "getRoots", (ins), "return 3;">,
    InterfaceMethod<"", "int", "getHeight">
  ];
}

def Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::garden";
  let methods = [InterfaceMethod<"", "unsigned", "getArea">];
  // Neither tool may put these into the types that have the interface.
  let extraConcreteClassDeclaration = "static_assert(false);";
  let extraConcreteClassDefinition = "static_assert(false);";
}
