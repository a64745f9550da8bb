// A small dialect to try tdr on. Its includes are the miniature ODS base beside it.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "Stock keeping for a corner shop";
  let cppNamespace = "::shop";
}

class Shop_Op<string name, list<Trait> traits = []> : Op<Shop_Dialect, name, traits>;

def Shop_Unit : I32EnumAttr<"Unit", "what stock is counted in", [
  I32EnumAttrCase<"Piece", 0, "piece">,
  I32EnumAttrCase<"Box", 1, "box">,
  I32EnumAttrCase<"Pallet", 2, "pallet">
]> {
  let cppNamespace = "::shop";
}

def Shop_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::shop";
  let methods = [
    InterfaceMethod<"The cost in cents.", "int64_t", "getCost">,
    InterfaceMethod<"The rebate in percent.", "int", "getRebate", (ins "int":$amount), "", "return 0;">
  ];
}

// No trait says so, yet the result type can be left out: only one type fits `Index`.
def Shop_CountOp : Shop_Op<"count", [Pure]> {
  let summary = "Counts the stock on a shelf";
  let description = "Gives the number of whole units, and at most `limit`.";
  let arguments = (ins Arg<AnyTensor, "the stock to count">:$shelf, Shop_Unit:$unit,
                       OptionalAttr<I64Attr>:$limit);
  let results = (outs Index:$total);
  let assemblyFormat = "$shelf `in` $unit attr-dict `:` type($shelf)";
}

def Shop_MergeOp : Shop_Op<"merge", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "Puts two shelves' stock together";
  let arguments = (ins AnyTensor:$left, AnyTensor:$right);
  let results = (outs AnyTensor:$merged);
  let assemblyFormat = "$left `,` $right attr-dict `:` type($merged)";
}

def Shop_PickOp : Shop_Op<"pick", [
  DeclareOpInterfaceMethods<Shop_Priced, ["getRebate"]>,
  TypesMatchWith<"the item is of the shelf's kind", "shelf", "item", "getElementTypeOrSelf($_self)">
]> {
  let summary = "Takes one item from a shelf";
  let arguments = (ins AnyTensor:$shelf, Variadic<Index>:$place);
  let results = (outs AnyType:$item);
  let builders = [OpBuilder<(ins "::mlir::Value":$shelf, CArg<"int64_t", "0">:$row)>];
}

// Nothing says which tensor arrives, so the caller must.
def Shop_OrderOp : Shop_Op<"order", [DeclareOpInterfaceMethods<Shop_Priced>]> {
  let summary = "Orders stock from a supplier";
  let arguments = (ins StrAttr:$supplier, Optional<Index>:$amount,
                       DefaultValuedAttr<BoolAttr, "false">:$rush);
  let results = (outs AnyTensor:$delivery);
}

def Shop_AuditOp : Shop_Op<"audit"> {
  let summary = "Runs its body on each item, and tells whether all passed";
  let arguments = (ins AnyTensor:$shelf);
  let results = (outs I1:$passed);
  let regions = (region SizedRegion<1>:$body);
}

// The commands that tests/ods.rs runs on this file.
// RUN: eval --op EACH
// RUN: eval --op Shop_CountOp --json
// RUN: ops
// RUN: check --deny all
