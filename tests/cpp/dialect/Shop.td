include "mlir/IR/OpBase.td"

// Every hook that a dialect can ask for.
def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "Sells things";
  let description = [{
    Everything that a dialect can declare.
  }];
  let cppNamespace = "::town::shop";
  let dependentDialects = ["::town::DepotDialect"];
  let discardableAttrs = (ins "::mlir::IntegerAttr":$max_price, "::mlir::UnitAttr":$sale);
  let extraClassDeclaration = [{
    static int openingHour() { return 9; }
  }];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasNonDefaultDestructor = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let hasOperationInterfaceFallback = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Depot_Dialect : Dialect {
  let name = "depot";
  let cppNamespace = "town";
  let isExtensible = 1;
}

#ifdef SINCE_22
def Delivery : DialectInterface<"Delivery"> {
  let cppNamespace = "::town";
  let methods = [
    InterfaceMethod<"", "int", "days", (ins "int":$miles), "return miles / 100;">,
    InterfaceMethod<"", "void", "announce">,
#ifdef SINCE_23
    PureVirtualInterfaceMethod<"", "int", "wheels", (ins "bool":$with_spare)>,
    InterfaceMethodDeclaration<"", "int", "fare", (ins "int":$miles)>,
#endif
  ];
}
#endif
