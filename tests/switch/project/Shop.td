include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Paper : I32EnumAttr<"Paper", "wrapping paper", [I32EnumAttrCase<"plain", 0>, I32EnumAttrCase<"gift", 1>]> {
  let cppNamespace = "::shop";
}

def Shop_WrapOp : Op<Shop_Dialect, "wrap"> {
  let arguments = (ins I32:$item, Paper:$paper);
  let results = (outs I32:$parcel);
  let assemblyFormat = "$item `in` $paper attr-dict";
}

def Shop_UnwrapOp : Op<Shop_Dialect, "unwrap"> {
  let arguments = (ins I32:$parcel);
  let results = (outs I32:$item);
  let assemblyFormat = "$parcel attr-dict";
}
