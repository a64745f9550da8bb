// RUN: gen python-enum-bindings
// RUN: tblgen -gen-python-enum-bindings -bind-dialect=wall | grep @_ods_register
// RUN: gen python-enum-bindings --python-package jaxlib.mlir | grep jaxlib
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Paint_Dialect : Dialect { let name = "paint"; let cppNamespace = "::paint"; }
def Wall_Dialect : Dialect { let name = "wall"; let cppNamespace = "::wall"; }

def Shade : I32EnumAttr<"Shade", "how dark", [
  I32EnumAttrCase<"None", 0, "light">, I32EnumAttrCase<"black", 7, "pitch \"black\"">]>;
def Finish : I32BitEnum<"Finish", "what goes on top", [
  I32BitEnumCaseBit<"Wax", 0, "wax">, I32BitEnumCaseBit<"Oil", 2, "oil">]>;

class ShadeAttr<Dialect owner, string format> : AttrDef<owner, "BoxedShade"> {
  EnumInfo enum = Shade;
  let mnemonic = "shade";
  let parameters = (ins "Shade":$value);
  let assemblyFormat = format;
}
def Paint_ShadeAttr : ShadeAttr<Paint_Dialect, "`<` $value `>`">;
def Wall_ShadeAttr : ShadeAttr<Wall_Dialect, "custom<Shade>($value)">;
