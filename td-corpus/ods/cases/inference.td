// Run with and without -DINFER: the include alone changes what these ops can do.
// RUN: ops
// RUN: eval --op shop.count
// RUN: check --warn all
// RUN: ops -DINFER
// RUN: eval --op shop.pack -DINFER
// RUN: check --warn all -DINFER
include "mlir/IR/OpBase.td"
#ifdef INFER
include "mlir/Interfaces/InferTypeOpInterface.td"
#endif
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }

// No trait at all, but the result type is buildable.
def Shop_CountOp : Op<Shop_Dialect, "count"> {
  let results = (outs Index);
}

// The custom builder has the signature that inference would generate.
def Shop_ShelfOp : Op<Shop_Dialect, "shelf"> {
  let arguments = (ins AnyTensor:$stock, Index:$row);
  let results = (outs Index:$size);
  let builders = [OpBuilder<(ins "::mlir::Value":$stock, "::mlir::Value":$row)>];
}

// A constant with an operand and two results.
def Shop_PriceOp : Op<Shop_Dialect, "price", [ConstantLike]> {
  let arguments = (ins I32:$item);
  let results = (outs I32:$net, I32:$gross);
}

#ifdef INFER
// The interface is declared, and the results are buildable as well.
def Shop_WeighOp : Op<Shop_Dialect, "weigh", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs I32:$grams, F32:$error);
}

// A method with a default implementation is declared only when it is named.
def Shop_PackOp : Op<Shop_Dialect, "pack",
    [DeclareOpInterfaceMethods<InferShapedTypeOpInterface, ["reifyReturnTypeShapes"]>,
     TypesMatchWith<"the box keeps its type", "box", "packed", "$_self">]> {
  let arguments = (ins AnyTensor:$item, AnyTensor:$box);
  let results = (outs AnyTensor:$packed);
}
#endif
