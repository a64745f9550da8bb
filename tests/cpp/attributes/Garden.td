include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "Interfaces.td"

def Garden_Dialect : Dialect {
  let name = "garden";
  let cppNamespace = "::garden";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let isExtensible = 1;
}

// Its attribute has no mnemonic, and shares a source file with the garden's.
def Shed_Dialect : Dialect {
  let name = "shed";
  let cppNamespace = "::garden::shed";
}

def ToolAttr : AttrDef<Shed_Dialect, "Tool"> {
  let attrName = "shed.tool";
  let parameters = (ins "int":$weight);
}

include "Attributes.td"
include "Types.td"

#ifdef SINCE_20
def SmallInteger : AnyTypeOf<[I1, I8]> { let cppFunctionName = "isSmallInteger"; }
#endif
#ifdef SINCE_21
def Label : ConfinedAttr<StrAttr, []> { let cppFunctionName = "isLabel"; }
#endif
