// RUN: tblgen -gen-typedef-decls -typedefs-dialect=shop -attrdefs-dialect=bank | grep class CartType
// RUN: tblgen -gen-attrdef-decls -dialect=shop | grep class RateAttr
// RUN: tblgen -gen-pass-decls -prefix=X | grep Passes()
// Each generator heeds only its own flag.
include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"

def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Bank_Dialect : Dialect { let name = "bank"; let cppNamespace = "::bank"; }
def Shop_Cart : TypeDef<Shop_Dialect, "Cart"> { let mnemonic = "cart"; }
def Bank_Rate : AttrDef<Bank_Dialect, "Rate"> { let mnemonic = "rate"; }
def Restock : Pass<"restock">;
