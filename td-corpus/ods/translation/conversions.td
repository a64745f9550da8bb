// RUN: tblgen -gen-llvmir-conversions -I . -I translation | grep dyn_cast
// RUN: tblgen -gen-enum-to-llvmir-conversions -I . -I translation | grep  convert
// RUN: tblgen -gen-enum-from-llvmir-conversions -I . -I translation | grep  convert
// RUN: check
include "Base.inc"

def Shop_SellOp : LLVM_OpBase<Shop_Dialect, "sell"> {
  let arguments = (ins I32:$first_item, Variadic<I32>:$more, I32Attr:$price);
  let results = (outs I32:$bill);
  let llvmBuilder = [{
    $bill = f($first_item, $more, $price, "$$price");
    g($_resultType, !$_hasResult, $_numOperands, $_location); // The end.}];
}

def Shop_RestOp : LLVM_OpBase<Shop_Dialect, "rest">;

// Only the field of `LLVM_OpBase` counts.
def Shop_OtherOp : Op<Shop_Dialect, "other"> {
  string llvmBuilder = "$nothing";
}

// Two names for a value, two values for one of LLVM's, and a symbol that starts with a digit.
def Size : LLVM_EnumAttr<"Size", "::llvm::Size", [
  LLVM_EnumAttrCase<"Small", "S", 0>,
  LLVM_EnumAttrCase<"Tiny", "XS", 0>,
  LLVM_EnumAttrCase<"Large", "L", 1>,
  LLVM_EnumAttrCase<"2XL", "L", 2>,
], [LLVM_EnumAttrCase<"Last", "End", 3>]> {
  let cppNamespace = "::shop";
}

def Till : LLVM_CEnumAttr<"Till", "::llvm::Tills", [LLVM_EnumAttrCase<"Fast", "Express", 0>]>;
