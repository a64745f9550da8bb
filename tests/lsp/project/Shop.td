// The root. The two files that it includes last are fragments: neither stands alone.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

include "ShopBase.td"
include "StockOps.td"
