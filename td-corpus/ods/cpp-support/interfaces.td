// RUN: tblgen -gen-op-interface-decls -I . | grep class
// RUN: tblgen -gen-op-interface-defs -I . | grep ) {
include "mlir/IR/OpBase.td"
// The interfaces of an included file are not generated again.
include "mlir/Interfaces/InferTypeOpInterface.td"

def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::shop";
  let description = "Has a price.";
  let methods = [
    InterfaceMethod<"Of one.", "int", "price">,
    InterfaceMethod<"", "int", "price", (ins "int":$count), "", "return count * $_op.price();">,
    StaticInterfaceMethod<"", "int", "tax", (ins "int"), "return 0;">,
  ];
  let extraSharedClassDeclaration = "int twice() { return 2 * $_op.price(); }";
  let verify = "return check($_op);";
}

// It comes after its base, although its name comes first.
def Discounted : OpInterface<"Discounted", [Priced]> {
  let extraClassOf = "return $_op.price() > 1;";
}

def Copy : DeclareOpInterfaceMethods<Priced>;
