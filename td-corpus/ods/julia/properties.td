// Properties cannot be passed, and derived attributes need not be.
// RUN: gen julia
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect { let name = "shop"; }
def Shop_WrapOp : Op<Shop_Dialect, "wrap"> {
  let arguments = (ins I64Prop:$sheets, DefaultValuedProp<BoolProp, "true">:$bow,
                       DefaultValuedAttr<I32Attr, "1">:$layers);
  DerivedAttr cost = DerivedAttr<"int", "return 1;">;
}
