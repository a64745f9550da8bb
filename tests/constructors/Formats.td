// Formats in which a value is easily misread. `calls.py` draws values for them.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Formats_Dialect : Dialect {
  let name = "formats";
  let cppNamespace = "::mlir::formats";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::mlir::formats", genSpecializedAttr = 0 in {
  def Shape : I32EnumAttr<"Shape", "spellings that are no keywords", [
    I32EnumAttrCase<"Line", 0, "line">,
    I32EnumAttrCase<"Plane", 1, "2-d">,
    I32EnumAttrCase<"Space", 5, "a > b">
  ]>;

  def Sides : I32BitEnumAttr<"Sides", "flags between commas, with no case for 0", [
    I32BitEnumAttrCaseBit<"Top", 0, "top">,
    I32BitEnumAttrCaseBit<"Left", 1, "left">,
    I32BitEnumAttrCaseBit<"Back", 4, "back">
  ]> {
    let separator = ", ";
  }

  def Modes : I64BitEnumAttr<"Modes", "flags between bars", [
    I64BitEnumAttrCaseNone<"None", "none">,
    I64BitEnumAttrCaseBit<"Fast", 0, "fast">,
    I64BitEnumAttrCaseBit<"Safe", 62, "safe">
  ]>;
}

// Its attribute is an `IntegerAttr`.
def Level : I32EnumAttr<"Level", "a level", [
  I32EnumAttrCase<"Low", 16, "low">,
  I32EnumAttrCase<"High", 32, "high">
]> {
  let cppNamespace = "::mlir::formats";
}

def Formats_ModesAttr : EnumAttr<Formats_Dialect, Modes, "modes"> {
  let assemblyFormat = "$value";
}

class Formats_Attr<string name, string format> : AttrDef<Formats_Dialect, name> {
  let mnemonic = !tolower(name);
  let assemblyFormat = format;
}

class Int<string value> : DefaultValuedParameter<"int", value>;

def Formats_TailAttr : Formats_Attr<"Tail", "`<` params `>`"> {
  let parameters = (ins "int":$a, Int<"2">:$b, Int<"3">:$c);
}

def Formats_LooseAttr : Formats_Attr<"Loose", "`<` params `>`"> {
  let parameters = (ins Int<"2">:$b, Int<"3">:$c);
}

def Formats_ChainAttr : Formats_Attr<"Chain", "`<` $a (`,` $b^)? (`,` $c^)? `>`"> {
  let parameters = (ins "int":$a, Int<"2">:$b, Int<"3">:$c);
}

def Formats_NestedAttr : Formats_Attr<"Nested", "$a (`[` $b^ (`(` $c^ `)`)? `]`)?"> {
  let parameters = (ins "int":$a, Int<"2">:$b, Int<"3">:$c);
}

def Formats_ForkAttr : Formats_Attr<"Fork", "`<` (`b` $b^) : (`c` $c)? `>`"> {
  let parameters = (ins Int<"2">:$b, Int<"3">:$c);
}

def Formats_GapAttr : Formats_Attr<"Gap", "`<` $a (`,` $first^)? (`,` $second^)? `>`"> {
  let parameters = (ins "int":$a, OptionalParameter<"StringAttr">:$first,
                        OptionalParameter<"StringAttr">:$second);
}

def Formats_GreedyAttr : Formats_Attr<"Greedy", "`<` $sizes (`,` $b^)? `>`"> {
  let parameters = (ins ArrayRefParameter<"int">:$sizes, Int<"2">:$b);
}

def Formats_OpenerAttr : Formats_Attr<"Opener", "`<` ($limit^ `by` $b)? `>`"> {
  let parameters = (ins OptionalParameter<"std::optional<int>">:$limit, Int<"2">:$b);
}

def Formats_MaybeAttr : Formats_Attr<"Maybe", "`<` $note (`by` $b^)? (`unit` $c^)? `>`"> {
  let parameters = (ins "std::optional<Attribute>":$note, Int<"2">:$b, Int<"3">:$c);
}

def Formats_ColonAttr : Formats_Attr<"Colon", "`<` $any (`:` $element^)? `>`"> {
  let parameters = (ins "Attribute":$any, OptionalParameter<"Type">:$element);
}

def Formats_EntriesAttr : Formats_Attr<"Entries", "(`<` struct(params)^ `>`)?"> {
  let parameters = (ins OptionalArrayRefParameter<"int">:$sizes, Int<"2">:$b,
                        StringRefParameter<"", "\"a b\"">:$label,
                        DefaultValuedParameter<"Modes", "(Modes::Fast | Modes::Safe)">:$modes,
                        DefaultValuedParameter<"double", "0.5">:$scale);
}

def Formats_ListsAttr : Formats_Attr<"Lists", "`<` struct(params) `>`"> {
  let parameters = (ins OptionalArrayRefParameter<"int">:$sizes,
                        OptionalArrayRefParameter<"Attribute">:$items);
}

def Formats_CasesAttr : Formats_Attr<"Cases", "`<` $shape $modes $sides `>`"> {
  let parameters = (ins "Shape":$shape, "Modes":$modes, EnumParameter<Sides>:$sides);
}

def Formats_PlainAttr : Formats_Attr<"Plain", "`<` params `>`"> {
  let parameters = (ins "DenseI32ArrayAttr":$sizes, "DenseF32ArrayAttr":$scales, "BoolAttr":$flag,
                        "FlatSymbolRefAttr":$symbol, "TypeAttr":$element, "ModesAttr":$modes,
                        "LevelAttr":$level);
}

def Formats_NamesAttr : Formats_Attr<"Names", "`<` struct(params) `>`"> {
  let summary = "Ends in \"\"\" and $(error()) \\";
  let parameters = (ins "int":$end, "StringAttr":$builtins, "ModesAttr":$isa, Int<"2">:$list,
                        Int<"3">:$from);
}

// The option `reads-as` tells what the parsers of these three defs read.
def Formats_Real : APFloatParameter<""> {
  let parser = "parseReal($_parser)";
}

def Formats_DeclaredAttr : Formats_Attr<"Declared", "`<` $real custom<Sizes>($sizes) `>`"> {
  let parameters = (ins Formats_Real:$real, ArrayRefParameter<"int">:$sizes);
}

def Formats_KeyedAttr : Formats_Attr<"Keyed", ?> {
  let parameters = (ins "int":$itemCount);
  let hasCustomAssemblyFormat = 1;
}

def Formats_PartialAttr : Formats_Attr<"Partial", "`<` $a (`,` custom<Secret>($b)^)? `>`"> {
  let parameters = (ins "int":$a, Int<"2">:$b);
}

#ifdef HAS_ENUM_ATTR_PARAMETER
def Formats_BareAttr : Formats_Attr<"Bare", "`<` struct(params) `>`"> {
  let parameters = (ins EnumAttrParameter<Formats_ModesAttr>:$modes, "int":$a);
}
#endif

def Formats_PairType : TypeDef<Formats_Dialect, "Pair"> {
  let mnemonic = "two.of";
  let parameters = (ins "Type":$element);
  let assemblyFormat = "`<` qualified($element) `>`";
}
