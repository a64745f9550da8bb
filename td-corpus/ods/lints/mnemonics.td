// RUN: check
include "mlir/IR/AttrTypeBase.td"

def Shop : Dialect { let name = "shop"; }
def SellOp : Op<Shop, "shop.sell">;
def Cart : TypeDef<Shop, "Cart"> { let mnemonic = "shop.cart"; }
def Price : AttrDef<Shop, "Price"> { let mnemonic = "shop.price"; }

def FineSameOp : Op<Shop, "shop">;
def FineWordOp : Op<Shop, "shopping.list">;
