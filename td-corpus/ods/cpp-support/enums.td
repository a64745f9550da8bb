// RUN: tblgen -gen-enum-decls -I . | grep enum class
// RUN: tblgen -gen-enum-defs -I . | grep  stringify
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

// A symbol that starts with a digit, a second name for a value, and text that needs escapes.
def Size : I32EnumAttr<"Size", "a \"size\"", [
  I32EnumAttrCase<"Small", 0, "small">,
  I32EnumAttrCase<"Tiny", 0, "tiny">,
  I32EnumAttrCase<"2XL", 7, "2\\XL">,
]> {
  let cppNamespace = "::shop";
}

def Extras : I32BitEnum<"Extras", "extras", [
  EnumCase<"None", 0, "none">, I32BitEnumCaseBit<"Milk", 0, "milk">, I32BitEnumCaseBit<"Top", 63, "top">,
]> {
  let underlyingType = "uint64_t";
  let separator = ", ";
}
