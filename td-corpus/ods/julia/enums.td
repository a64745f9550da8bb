// One enum is passed both as an integer and inside an attribute def; the other is a set of flags.
// RUN: gen julia --enums
// RUN: gen julia --enums --no-module | grep #Shade
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Paint_Dialect : Dialect { let name = "paint"; let cppNamespace = "::paint"; }

let cppNamespace = "::paint" in {
  def Shade : I32EnumAttr<"Shade", "how dark", [
    I32EnumAttrCase<"T", 0, "light">, I32EnumAttrCase<"end", 7, "pitch $black">]>;
  def Finish : I32BitEnum<"coat", "what goes on top", [
    I32BitEnumCaseBit<"Wax", 0, "wax">, I32BitEnumCaseBit<"Oil", 2, "oil">]>;
}
def Foreign : I32EnumAttr<"Foreign", "of no dialect", [I32EnumAttrCase<"Far", 0>]>;

def Paint_ShadeAttr : AttrDef<Paint_Dialect, "BoxedShade"> {
  EnumInfo enum = Shade;
  let mnemonic = "shade";
  let parameters = (ins "::paint::Shade":$value);
  let assemblyFormat = "`<` $value `>`";
}

def Paint_CoatOp : Op<Paint_Dialect, "coat"> {
  let arguments = (ins Shade:$plain, OptionalAttr<Paint_ShadeAttr>:$boxed);
}

// Its syntax leaves a parameter out, which concerns only the C++ generators.
def Paint_BrokenAttr : AttrDef<Paint_Dialect, "Broken"> {
  let mnemonic = "broken";
  let parameters = (ins "int":$lost);
  let assemblyFormat = "`<` `>`";
}
