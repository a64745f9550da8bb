// Overloads and `$_raw_op`, which only some releases' mlir-tblgen gets right.
include "mlir/IR/OpBase.td"

def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::shop";
  let methods = [
    InterfaceMethod<"", "int", "price", (ins), "", "return 1;">,
    InterfaceMethod<"", "int", "price", (ins "int":$count), "", "return count;">,
    StaticInterfaceMethod<"", "int", "tax", (ins), "", "return 2;">,
    StaticInterfaceMethod<"", "int", "tax", (ins "int":$net), "", "return net;">,
    InterfaceMethod<"", "unsigned", "regions", (ins), "return $_raw_op->getNumRegions();">,
    InterfaceMethod<"", "unsigned", "results", (ins), "", "return $_raw_op->getNumResults();">,
  ];
  let extraSharedClassDeclaration = "unsigned operands() { return $_raw_op->getNumOperands(); }";
}
