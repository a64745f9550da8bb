// RUN: tblgen -gen-llvmir-conversions -I . -I translation
// RUN: tblgen -gen-enum-from-llvmir-conversions -I . -I translation
// RUN: check
include "Base.inc"

class Building<string mnemonic, string text> : LLVM_OpBase<Shop_Dialect, mnemonic> {
  let arguments = (ins I32:$item);
  let regions = (region AnyRegion:$body);
  let llvmBuilder = text;
}

def Shop_TypoOp : Building<"typo", "f($itme);">;
def Shop_UnknownOp : Building<"unknown", "f($_builder);">;
def Shop_RegionOp : Building<"region", "f($body);">;
def Shop_DollarOp : Building<"dollar", "f(); // 5 $">;

def Nameless : LLVM_EnumAttr<"Nameless", "", [LLVM_EnumAttrCase<"A", "A", 0>]>;
def Plain : I32EnumAttrCase<"B", 0>;
def Unmatched : LLVM_EnumAttr<"Unmatched", "::llvm::E", [Plain]>;
