include "mlir/IR/OpBase.td"

let cppNamespace = "::town::shop" in {

def Priced : OpInterface<"Priced"> {
  let description = "Has a price.";
  let methods = [
    InterfaceMethod<"The price.", "int", "price">,
#ifdef SINCE_22
    InterfaceMethod<"", "int", "price", (ins "int":$count), "", "return count * $_op.price();">,
#endif
#ifdef SINCE_23
    // These two mean something only in a dialect interface.
    PureVirtualInterfaceMethod<"", "int", "stock">,
    InterfaceMethodDeclaration<"", "int", "ordered">,
#endif
#ifdef SINCE_24
    InterfaceMethod<"", "unsigned", "outputs", (ins "int":$extra), "return $_raw_op->getNumResults() + extra;">,
    InterfaceMethod<"", "unsigned", "ports", (ins), "return $_op->getNumOperands() + $_raw_op->getNumResults();">,
#endif
    InterfaceMethod<"", "unsigned", "inputs", (ins), "return $_op->getNumOperands() + $_self->getNumResults();">,
    InterfaceMethod<"", "void", "take", (ins "std::unique_ptr<int> &":$from, "const char *":$why), "", "from.reset();">,
    StaticInterfaceMethod<"", "int", "tax", (ins "int":$net)>,
    StaticInterfaceMethod<"", "::llvm::StringRef", "label", (ins), "return ConcreteOp::getOperationName();">,
    StaticInterfaceMethod<"", "int", "floor", (ins), "", "return 2;">,
  ];
  let extraClassDeclaration = "int twice() { return 2 * price(); }";
  let extraTraitClassDeclaration = "int thrice() { return 3 * $_op.price(); }";
  let extraSharedClassDeclaration = "int tenfold() { return 10 * $_op.price(); }";
  let verify = [{ return $_op->hasAttr("stolen") ? $_op->emitError("stolen") : ::mlir::success(); }];
}

def Discounted : OpInterface<"Discounted", [Priced]> {
  let methods = [InterfaceMethod<"", "int", "discount", (ins), "", "return 1;">];
  let extraClassOf = "return $_op.discount() < $_op.price();";
  let verify = "return $_op->getNumRegions() ? $_op->emitError(\"has a region\") : ::mlir::success();";
  let verifyWithRegions = 1;
}

def Named : TypeInterface<"Named"> {
  let methods = [
    InterfaceMethod<"", "int", "weight">,
    InterfaceMethod<"", "bool", "isIndex", (ins), "return $_type.isIndex() && $_self.isIndex();">,
    InterfaceMethod<"", "int", "shelf", (ins "int":$row), "", "return row + $_type.isF32();">,
    StaticInterfaceMethod<"", "int", "aisle", (ins), "", "return 4;">,
  ];
  let extraSharedClassDeclaration = "int ton() const { return 1000 * $_type.weight(); }";
  let extraTraitClassDeclaration = "int gram() const { return $_type.weight(); }";
  let extraClassOf = "return $_type.weight() > 0;";
}

def Tagged : AttrInterface<"Tagged"> {
  let methods = [InterfaceMethod<"", "int", "tag", (ins), "", "return $_attr ? 5 : 0;">];
  let extraSharedClassDeclaration = "int nextTag() const { return 1 + $_attr.tag(); }";
}

def Sealed : AttrInterface<"Sealed", [Tagged]>;

}

// In no namespace, and with a base that it reaches twice.
def Cleared : OpInterface<"Cleared", [Discounted, Priced]>;
