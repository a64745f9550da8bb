#ifndef SHOP_TD
#define SHOP_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "Goods on shelves";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
}

def Shop_TagAttr : AttrDef<Shop_Dialect, "Tag"> {
  let mnemonic = "tag";
}

def Shop_CountOp : Op<Shop_Dialect, "count", [Pure]> {
  let summary = "counts the goods on a shelf";
  let arguments = (ins AnyType:$shelf);
  let results = (outs Index:$count);
}

#endif // SHOP_TD
