// Strict properties, `prop-dict` with keys, `enum` and the separators of `oilist`.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
}

class Shop_Op<string name, dag takes, string format, list<Trait> traits = []>
    : Op<Shop_Dialect, name, traits> {
  let arguments = takes;
  let assemblyFormat = format;
}

defvar flags = [I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"Bag", 0, "bag">,
                I32BitEnumCaseBit<"Bow", 1, "bow">];
let cppNamespace = "::shop" in {
  def Size : I32Enum<"Size", "a size", [
    I32EnumCase<"Small", 0, "small">, I32EnumCase<"Large", 1, "large">,
    I32EnumCase<"Huge", 2, "very large">]>;
  def Round : I32Enum<"Round", "a size", Size.enumerants>;
  def Tone : I32EnumAttr<"Tone", "a tone", [
    I32EnumAttrCase<"Dark", 0, "dark">, I32EnumAttrCase<"Light", 1, "light">]>;
  def Bars : I32BitEnum<"Bars", "extras", flags>;
  def Commas : I32BitEnum<"Commas", "extras", flags> { let separator = ", "; }
  def Quoted : I32BitEnum<"Quoted", "extras", flags> { let printBitEnumQuoted = 1; }
}
def SizeAttr : EnumAttr<Shop_Dialect, Size, "size">;
def BarsAttr : EnumAttr<Shop_Dialect, Bars, "bars">;
def CommasAttr : EnumAttr<Shop_Dialect, Commas, "commas">;
def QuotedAttr : EnumAttr<Shop_Dialect, Quoted, "quoted">;
def RoundAttr : EnumAttr<Shop_Dialect, Round, "round"> {
  let assemblyFormat = "`(` $value `)`";
}

def Tag : AttrDef<Shop_Dialect, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins "int":$number);
  let assemblyFormat = "`<` $number `>`";
}

// `enum`.

def OrderOp : Shop_Op<"order", (ins SizeAttr:$size), "enum($size) attr-dict">;
def EnumsOp : Shop_Op<"enums",
  (ins Tone:$tone, BarsAttr:$bars, CommasAttr:$commas, QuotedAttr:$quoted, OptionalAttr<BarsAttr>:$more,
       DefaultValuedAttr<SizeAttr, "Size::Small">:$size, OptionalAttr<RoundAttr>:$round), [{
  enum($tone) enum($bars) `[` enum($commas) `]` enum($quoted) `(` (enum($more)^)? `)` (enum($size)^)?
  (`round` enum($round)^)? attr-dict-with-keyword
}]>;

// Separators.

def WrapOp : Shop_Op<"wrap", (ins OptionalAttr<I64Attr>:$paper, OptionalAttr<I64Attr>:$ribbon),
  "oilist<`,`>(`paper` `=` $paper | `ribbon` `=` $ribbon) attr-dict">;
def SendOp : Shop_Op<"send",
  (ins UnitAttr:$fast, OptionalAttr<Tag>:$tag, Variadic<I32>:$goods, UnitProp:$insured,
       OptionalAttr<SizeAttr>:$size), [{
  `(` oilist<`and`>(`fast` $fast | `tag` $tag | `goods` `(` $goods `)`) `)`
  oilist<`->`>(`insured` $insured | `size` enum($size)) attr-dict
}]>;

// `prop-dict`.

def AttributesOp : Shop_Op<"attributes",
  (ins I32Attr:$shown, I32Attr:$count, OptionalAttr<AnyAttr>:$any, OptionalAttr<Tag>:$tag,
       DefaultValuedAttr<SizeAttr, "Size::Small">:$size, OptionalAttr<RoundAttr>:$round,
       OptionalAttr<Tone>:$tone, OptionalAttr<BarsAttr>:$bars, OptionalAttr<CommasAttr>:$commas,
       OptionalAttr<QuotedAttr>:$quoted, OptionalAttr<SymbolNameAttr>:$label, UnitAttr:$fast,
       OptionalAttr<TypeAttr>:$type, OptionalAttr<DenseI64ArrayAttr>:$dense,
       DefaultValuedOptionalAttr<StrAttr, "\"x\"">:$note),
  "$shown prop-dict attr-dict">;

// Its `FieldParser` would take the comma after it.
def Widths : Property<"::llvm::SmallVector<int64_t>", "widths", "::llvm::ArrayRef<int64_t>"> {
  let assignToStorage = "$_storage.assign($_value.begin(), $_value.end())";
  let convertToAttribute = "return ::mlir::DenseI64ArrayAttr::get($_ctxt, $_storage);";
  let hashProperty = "::llvm::hash_value(::llvm::ArrayRef<int64_t>($_storage))";
  let printer = "::llvm::interleaveComma($_storage, $_printer)";
  let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
  let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
}
def PropertiesOp : Shop_Op<"properties",
  (ins OptionalAttr<I32Attr>:$count, Widths:$widths, StringProp:$name, UnitProp:$fast,
       DefaultValuedProp<UnitProp, "true">:$fresh, DefaultValuedProp<I64Prop, "3">:$limit,
       DefaultValuedProp<BoolProp, "false">:$paid, OptionalProp<I32Prop>:$maybe,
       DefaultValuedProp<EnumProp<Size>, "Size::Small">:$size,
       DefaultValuedProp<EnumProp<Commas>, "Commas::None">:$extras),
  "prop-dict attr-dict">;

def SizesOp : Shop_Op<"sizes", (ins Variadic<I32>:$food, Variadic<I32>:$drink),
    "operands prop-dict attr-dict `:` functional-type(operands, results)",
    [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let results = (outs Variadic<I32>:$kept, Variadic<I32>:$returned);
}
def CratesOp : Shop_Op<"crates", (ins VariadicOfVariadic<I32, "sizes">:$crates, DenseI32ArrayAttr:$sizes),
                       "$crates prop-dict attr-dict">;
def BagsOp : Shop_Op<"bags", (ins VariadicOfVariadic<I32, "sizes">:$bags, DenseI32ArrayAttr:$sizes),
                     "$bags attr-dict">;
def EmptyOp : Shop_Op<"empty", (ins), "prop-dict attr-dict">;
def ByHandOp : Shop_Op<"by_hand", (ins I32Attr:$count), "prop-dict attr-dict"> {
  let hasCustomPropertiesPrinter = 1;
  let extraClassDeclaration = [{
    static void printProperties(::mlir::MLIRContext *, ::mlir::OpAsmPrinter &printer, const Properties &stored,
                                ::llvm::ArrayRef<::llvm::StringRef>) {
      printer << " < count = " << stored.count.getInt() << " >";
    }
  }];
}
