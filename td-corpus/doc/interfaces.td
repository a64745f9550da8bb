// interfaces.attributes.md: attr-interface-docs
// interfaces.types.md: type-interface-docs
include "mlir/IR/OpBase.td"

class AttrInterface<string name, list<Interface> bases = []> : Interface<name, bases>;
class TypeInterface<string name, list<Interface> bases = []> : Interface<name, bases>;

// Each page shows one kind, so neither has this.
def Baked : OpInterface<"BakedInterface">;

def Flavoured : AttrInterface<"FlavouredAttr"> {
  let description = "Has a *flavour*.";
  let methods = [InterfaceMethod<"How strong it is.", "int", "strength", (ins "bool":$warm)>];
}
def Sweet : AttrInterface<"SweetAttr", [Flavoured]> {
  let methods = [InterfaceMethod<"", "int", "sugar", (ins), "", "return 1;">];
}

def Shaped : TypeInterface<"ShapedLoaf"> {
  let cppNamespace = "::bakery";
  let description = "Has a shape.";
  let methods = [
    InterfaceMethod<"Whether it rolls.", "bool", "isRound", (ins), "return true;">,
    StaticInterfaceMethod<"", "std::optional<int>", "tin", (ins "int":$grams)>,
  ];
}
