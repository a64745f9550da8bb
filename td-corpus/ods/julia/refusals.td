// Only `--enums` reads the attribute def around an enum, and `check` reports the same error.
// RUN: gen julia | grep function
// RUN: gen julia --enums --no-module
// RUN: check --allow all
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Paint_Dialect : Dialect { let name = "paint"; }

def Shade : I32EnumAttr<"Shade", "", [I32EnumAttrCase<"Dark", 1>]>;
def Paint_ShadeAttr : AttrDef<Paint_Dialect, "BoxedShade"> {
  EnumInfo enum = Shade;
  let mnemonic = "shade";
  let parameters = (ins "Shade":$value);
  let assemblyFormat = "$valeu";
}

def Paint_DryOp : Op<Paint_Dialect, "dry">;
