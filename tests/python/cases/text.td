// Text and names that mean something to Python.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "ends in a quote\"";
  let cppNamespace = "::shop";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_QuoteOp : Shop_Op<"café \"{x}\" \\n"> {
  let summary = "\"\"\"\" + str(1 / 0) + \"\"\"";
  let description = [{
    C:\new\x {braces} \N{nothing} é 日本
      indented """ and a last \}];
  let arguments = (ins Arg<I32, "ends in a quote\"">:$a, Arg<I32, "ends in \\">:$b);
}

def Shop_ShadowOp : Shop_Op<"shadow", [AttrSizedOperandSegments]> {
  let arguments = (ins I32:$super, Optional<I32>:$builtins, Variadic<I32>:$len, I32:$__hidden,
                       I32:$From, I32:$LOC, I32:$_ods_attribute, I32Attr:$isinstance,
                       UnitAttr:$bool, OptionalAttr<StrAttr>:$property, I32:$result);
  let results = (outs AnyType);
}
def Shop_LenOp : Shop_Op<"len">;
def Shop_BuiltinsOp : Shop_Op<"builtins">;
def Shop_SuperOp : Shop_Op<"super">;
def Shop_IsinstanceOp : Shop_Op<"isinstance">;
def Shop_lambda : Shop_Op<"lambda">;
def Shop_sale : Shop_Op<"sale"> { let arguments = (ins I32:$sale); }
def Shop_DottedOp : Shop_Op<"a.b">;
def Shop_PlainOp : Shop_Op<"a_b">;

def Shop_Size : I32EnumAttr<"Size", "\"\"\" \\", [
  I32EnumAttrCase<"None", 0, "a \"b\" \\">, I32EnumAttrCase<"mro", 1>,
  I32EnumAttrCase<"2D", 2, "{2d}">, I32EnumAttrCase<"_x_", 3>, I32EnumAttrCase<"name", 4>]>;
def Shop_Extras : I64BitEnumAttr<"Extras", "", [
  I64BitEnumAttrCaseNone<"none">, I64BitEnumAttrCaseBit<"milk", 0>,
  I64BitEnumAttrCaseBit<"sugar", 1>, I64BitEnumAttrCaseBit<"top", 63>]>;
def Shop_Cup : I32EnumAttr<"Cup", "", [I32EnumAttrCase<"big", 0, "a \"big\" one">]> {
  let genSpecializedAttr = 0;
}
def Shop_CupAttr : EnumAttr<Shop_Dialect, Shop_Cup, "cup"> { let assemblyFormat = "$value"; }
