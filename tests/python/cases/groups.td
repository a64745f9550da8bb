// Groups and result types that no op of MLIR has.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_SplitOp : Shop_Op<"split", [AttrSizedResultSegments]> {
  let results = (outs Optional<AnyType>:$tip, AnyType:$bill, Variadic<AnyType>:$change);
}
def Shop_MixOp : Shop_Op<"mix", [AttrSizedOperandSegments, SameOperandsAndResultType]> {
  let arguments = (ins Optional<AnyType>:$base, Variadic<AnyType>:$extras);
  let results = (outs AnyType:$out);
}
def Shop_PickOp : Shop_Op<"pick", [AllTypesMatch<["item", "out"]>]> {
  let arguments = (ins Variadic<AnyType>:$others, AnyType:$item);
  let results = (outs AnyType:$out);
}
def Shop_PriceOp : Shop_Op<"price", [FirstAttrDerivedResultType]> {
  let arguments = (ins OptionalAttr<AnyAttr>:$value);
  let results = (outs AnyType:$out);
}

def Shop_AislesOp : Op<Shop_Dialect, "aisles"> {
  let regions = (region AnyRegion:$entrance, VariadicRegion<AnyRegion>:$others);
}
