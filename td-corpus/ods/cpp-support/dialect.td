// RUN: tblgen -gen-dialect-decls --dialect shop -I . | grep  override;
// RUN: tblgen -gen-dialect-defs --dialect shop -I . | grep MLIR_DEFINE
// RUN: tblgen -gen-dialect-decls --dialect bare -I . | grep class
// RUN: tblgen -gen-dialect-defs --dialect bare -I . | grep MLIR_DEFINE
// RUN: tblgen -gen-dialect-decls -I .
// RUN: tblgen -gen-dialect-decls --dialect store -I .
// RUN: tblgen -gen-dialect-decls --dialect nameless -I .
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "Sells things";
  let cppNamespace = "::town::shop";
  let dependentDialects = ["::town::DepotDialect"];
  let extraClassDeclaration = "static int openingHour();";
  dag discardableAttrs = (ins "::mlir::IntegerAttr":$max_price);
  bit hasConstantMaterializer = true;
  bit hasRegionArgAttrVerify = true;
  bit useDefaultTypePrinterParser = true;
}

def Bare : Dialect {
  let name = "bare";
  let cppNamespace = "";
  bit isExtensible = true;
  bit hasNonDefaultDestructor = true;
}

def Nameless : Dialect {
  let name = "nameless";
  dag discardableAttrs = (ins "::mlir::UnitAttr");
}
