// RUN: gen python-op-bindings
// RUN: tblgen -gen-python-op-bindings -bind-dialect=shop -dialect-extension=more | grep import
// RUN: gen python-op-bindings --python-package jaxlib.mlir --dialect-extension more | grep jaxlib
// RUN: gen python-op-bindings --python-package ..mlir | grep _ods_common
// RUN: gen python-op-bindings --python-package my-mlir
// RUN: tblgen -gen-python-op-bindings -bind-dialect=shoe | grep class
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop_Dialect : Dialect { let name = "shop"; let summary = "Buying and selling"; }

def Shop_SellOp : Op<Shop_Dialect, "sell", [AttrSizedOperandSegments]> {
  let summary = "hands goods over";
  let description = [{
    The receipt says """Thanks""" and C:\new.
  }];
  let arguments = (ins Arg<I32, "who gets them">:$buyerID, Optional<I32>:$from,
    Variadic<AnyType>:$goods, I64Attr:$price, UnitAttr:$gift);
  let results = (outs Variadic<I32>:$change, AnyType:$receipt);
}

def Shop_BatchOp : Op<Shop_Dialect, "batch", [InferTypeOpInterface]> {
  let results = (outs AnyType);
  let regions = (region VariadicRegion<AnyRegion>:$steps);
}
