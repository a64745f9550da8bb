// A dialect with every kind of parameter. `cases.py` draws values for them.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Kinds_Dialect : Dialect {
  let name = "kinds";
  let summary = "Attributes and types with every kind of parameter";
  let cppNamespace = "::mlir::kinds";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::mlir::kinds", genSpecializedAttr = 0 in {
  def Color : I32EnumAttr<"Color", "a color", [
    I32EnumAttrCase<"Red", 0, "red">,
    I32EnumAttrCase<"Green", 1, "green">,
    I32EnumAttrCase<"Blue", 7, "blue">
  ]>;

  def Distance : I64EnumAttr<"Distance", "a distance", [
    I64EnumAttrCase<"Near", 1, "near">,
    I64EnumAttrCase<"Far", 0x10000000000, "far">
  ]>;

  def Access : I32BitEnumAttr<"Access", "a set of rights", [
    I32BitEnumAttrCaseNone<"None", "none">,
    I32BitEnumAttrCaseBit<"Read", 0, "read">,
    I32BitEnumAttrCaseBit<"Write", 1, "write">,
    I32BitEnumAttrCaseBit<"Run", 31, "run">
  ]>;
}

def Kinds_ColorAttr : EnumAttr<Kinds_Dialect, Color, "color"> {
  let assemblyFormat = "`<` $value `>`";
}

def Kinds_AccessAttr : EnumAttr<Kinds_Dialect, Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}

class Kinds_Attr<string name, string keyword, list<Trait> traits = []>
    : AttrDef<Kinds_Dialect, name, traits> {
  let mnemonic = keyword;
  let assemblyFormat = "`<` params `>`";
}

def Kinds_IntegersAttr : Kinds_Attr<"Integers", "integers"> {
  let summary = "Integers of several widths, and a bool";
  let parameters = (ins "int16_t":$small, "unsigned":$count, "int64_t":$offset,
                        "::std::uint64_t":$mask, "bool":$flag);
}

def Kinds_FloatsAttr : Kinds_Attr<"Floats", "floats"> {
  let parameters = (ins "float":$single, "double":$precise);
}

def Kinds_TextsAttr : Kinds_Attr<"Texts", "texts"> {
  let parameters = (ins StringRefParameter<"the text in the context">:$view, "std::string":$owned);
}

def Kinds_EnumsAttr : Kinds_Attr<"Enums", "enums"> {
  let parameters = (ins EnumParameter<Color>:$color, "Distance":$distance,
                        EnumParameter<Access>:$access);
}

def Kinds_HandlesAttr : Kinds_Attr<"Handles", "handles"> {
  let parameters = (ins "Attribute":$any, "::mlir::StringAttr":$label, "ColorAttr":$color,
                        "Type":$element, "mlir::IntegerType":$integer, "AffineMap":$map);
}

def Kinds_ArraysAttr : Kinds_Attr<"Arrays", "arrays"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, ArrayRefParameter<"Type">:$types,
                        ArrayRefParameter<"Color">:$colors);
  let assemblyFormat = "`<` `[` $sizes `]` `,` `[` $types `]` `,` `[` $colors `]` `>`";
}

def Kinds_OptionsAttr : Kinds_Attr<"Options", "options"> {
  let parameters = (ins "int":$id,
                        OptionalParameter<"std::optional<unsigned>">:$limit,
                        OptionalParameter<"StringAttr">:$note,
                        DefaultValuedParameter<"int64_t", "-3">:$step,
                        DefaultValuedParameter<"Color", "Color::Green">:$color);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Kinds_TaggedAttr : Kinds_Attr<"Tagged", "tagged", [TypedAttrInterface]> {
  let parameters = (ins "int":$tag, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $tag `>`";
}

// MLIR 19 has no `APIntParameter`.
def Kinds_APInt : AttrParameter<"::llvm::APInt", "", "const ::llvm::APInt &"> {
  let comparator = "$_lhs.getBitWidth() == $_rhs.getBitWidth() && $_lhs == $_rhs";
}

// It has no syntax, so only C can build it.
def Kinds_WideAttr : AttrDef<Kinds_Dialect, "Wide"> {
  let attrName = "kinds.wide";
  let parameters = (ins Kinds_APInt:$integer, APFloatParameter<"">:$real);
}

def Kinds_TokenType : TypeDef<Kinds_Dialect, "Token"> {
  let summary = "A type without parameters";
  let mnemonic = "token";
}

def Kinds_BufferType : TypeDef<Kinds_Dialect, "Buffer"> {
  let summary = "A buffer of elements";
  let mnemonic = "buffer";
  let parameters = (ins "Type":$element, "unsigned":$length,
                        OptionalArrayRefParameter<"int64_t">:$strides);
  let assemblyFormat = "`<` $element `,` $length (`,` `[` $strides^ `]`)? `>`";
  let genVerifyDecl = 1;
}
