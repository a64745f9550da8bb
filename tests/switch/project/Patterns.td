include "Shop.td"
include "mlir/IR/PatternBase.td"

def UnwrapWrapped : Pat<(Shop_UnwrapOp (Shop_WrapOp $item, $_)), (replaceWithValue $item)>;
