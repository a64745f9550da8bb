include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Format_Dialect : Dialect {
  let name = "f";
  let cppNamespace = "::formats";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

def Plain_Dialect : Dialect {
  let name = "plain";
  let cppNamespace = "::plain";
#ifndef SINCE_23
  let usePropertiesForAttributes = 0;
#endif
}

let cppNamespace = "::formats" in {
  def Size : I32EnumAttr<"Size", "a size", [
    I32EnumAttrCase<"Small", 0, "small">, I32EnumAttrCase<"Large", 1, "large">,
    I32EnumAttrCase<"Huge", 2, "very large">]>;
  def Tone : I64EnumAttr<"Tone", "a tone", [
    I64EnumAttrCase<"Dark", 0, "dark">, I64EnumAttrCase<"Light", 1, "light">]>;
  def Extras : I32BitEnumAttr<"Extras", "extras", [
    I32BitEnumAttrCaseNone<"None", "none">, I32BitEnumAttrCaseBit<"Bag", 0, "bag">,
    I32BitEnumAttrCaseBit<"Bow", 1, "bow">]>;
#ifdef SINCE_21
  def Day : I32Enum<"Day", "a day", [I32EnumCase<"Mon", 0, "mon">, I32EnumCase<"Tue", 1, "tue">]>;
#else
  let genSpecializedAttr = 0 in
  def Day : I32EnumAttr<"Day", "a day", [
    I32EnumAttrCase<"Mon", 0, "mon">, I32EnumAttrCase<"Tue", 1, "tue">]>;
#endif
}

def DayAttr : EnumAttr<Format_Dialect, Day, "day"> {
  let assemblyFormat = "$value";
}

#ifdef SINCE_20
class CountProp : IntProp<"int32_t">;
#else
class CountProp : IntProperty<"int64_t">;
#endif
def Count : CountProp;
def Three : CountProp { let defaultValue = "3"; }

def Tag : AttrDef<Format_Dialect, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins "int":$number);
  let assemblyFormat = "`<` $number `>`";
}

def Box : TypeDef<Format_Dialect, "Box"> {
  let mnemonic = "box";
  let summary = "a box";
  let parameters = (ins "::mlir::Type":$content);
  let assemblyFormat = "`<` $content `>`";
}

class Formatted<Dialect dialect, string name, dag takes, dag gives, list<Trait> traits, string format>
    : Op<dialect, name, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}
