// Values that mlir-tblgen's C++ loses, misplaces or reads where there is none.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

class Shop_Op<string mnemonic, dag inputs, dag outputs = (outs), list<Trait> traits = []>
    : Op<Shop_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}

// Optional values in predicates
defvar lidded = (ins AnyType:$body, Optional<AnyType>:$lid);
def FillOp : Shop_Op<"fill", lidded, (outs), [OptionalTypesMatchWith<"the lid fits", "body", "lid", "$_self">]>;
def CoverOp : Shop_Op<"cover", lidded, (outs), [TypesMatchWith<"the lid fits", "body", "lid", "$_self">]>;
def StackOp : Shop_Op<"stack", lidded, (outs AnyType:$pile), [AllTypesMatch<["lid", "body", "pile"]>]>;
def MarkOp : Shop_Op<"mark", (ins TypedAttrInterface:$low, TypedAttrInterface:$high, Optional<AnyType>:$lid), (outs),
                     [AllTypesMatch<["low", "lid", "high"]>]>;
def PourOp : Shop_Op<"pour", (ins), (outs Optional<AnyType>:$rest),
  [PredOpTrait<"the rest is an index", CPred<"!getRest() || $rest.getType().isIndex()">>]>;
def SealOp : Shop_Op<"seal", (ins Optional<AnyType>:$lid,
  ConfinedAttr<I32Attr, [AttrConstraint<CPred<"bool($lid)">, "with a lid">]>:$turns)>;

// Groups of one size
defvar priced = (ins I1:$open, Variadic<I32>:$items, Variadic<F32>:$prices);
def LabelOp : Shop_Op<"label", priced, (outs), [SameVariadicOperandSize]> {
  let assemblyFormat = "$open `(` $items `)` `at` `(` $prices `)` attr-dict";
}
def CheckedOp : Shop_Op<"checked", priced, (outs), [SameVariadicOperandSize]> { let hasVerifier = 1; }
def LateOp : Shop_Op<"late", priced, (outs), [SameVariadicOperandSize]> { let hasRegionVerifier = 1; }
def SplitOp : Shop_Op<"split", (ins), (outs Variadic<I32>:$a, Variadic<I32>:$b), [SameVariadicResultSize]>;

// Inference that reads `attr-dict`
let assemblyFormat = "attr-dict" in {
  def PackOp : Shop_Op<"pack", (ins I32Attr:$width), (outs AnyInteger:$box), [InferTypeOpAdaptor]>;
  def WrapOp : Shop_Op<"wrap", (ins DefaultValuedAttr<I32Attr, "4">:$width), (outs AnyInteger:$box),
                       [InferTypeOpAdaptor]>;
}

// A result that has the type of an operand after a variadic one
def TopOp : Shop_Op<"top", (ins Variadic<AnyType>:$below, AnyType:$last), (outs AnyType:$out),
                    [AllTypesMatch<["last", "out"]>]>;

// Parameters that MLIR prints otherwise than it parses
def SignAttr : AttrDef<Shop_Dialect, "Sign"> {
  let mnemonic = "sign";
  let parameters = (ins "std::string":$text, "uint8_t":$row, OptionalParameter<"std::optional<int8_t>">:$tilt);
  let assemblyFormat = "`<` params `>`";
}
def BoardAttr : AttrDef<Shop_Dialect, "Board"> {
  let mnemonic = "board";
  let parameters = (ins ArrayRefParameter<"int8_t">:$rows, "std::vector<std::string>":$lines);
  let assemblyFormat = "`<` `[` $rows `]` $lines `>`";
}

// A property in a builder's list of attributes
#ifdef SINCE_20
def WeighOp : Shop_Op<"weigh", (ins I32Attr:$till, DefaultValuedProp<I64Prop, "1">:$grams)>;
#else
def WeighOp : Shop_Op<"weigh", (ins I32Attr:$till, IntProperty<"int64_t">:$grams)>;
#endif

// Rules that would drop an attribute
def AskOp : Shop_Op<"ask", (ins AnyAttr:$price), (outs I32:$out)>;
def OfferOp : Shop_Op<"offer", (ins ArrayAttr:$prices), (outs I32:$out)>;
def SellOp : Shop_Op<"sell", (ins OptionalAttr<I32Attr>:$price), (outs I32:$out)>;
def : Pat<(AskOp $price), (SellOp $price)>;
def : Pat<(OfferOp $prices), (SellOp (NativeCodeCall<"$0[0]"> $prices))>;
// The variables of matched and of computed attributes must not meet.
def QuoteOp : Shop_Op<"quote", (ins I32Attr:$a, I32Attr:$b, I32Attr:$c, ArrayAttr:$prices), (outs I32:$out)>;
def : Pat<(QuoteOp I32Attr, I32Attr, I32Attr, $prices), (SellOp (NativeCodeCall<"$0[0]"> $prices))>;

// More keywords than one string literal may hold
defvar filler = !interleave(!listsplat("shelf", 50), "_");
def Article : I32EnumAttr<"Article", "an article",
    !foreach(i, !range(60), I32EnumAttrCase<"Item" # i, i, filler # i>)> {
  let cppNamespace = "::shop";
}
def StockOp : Shop_Op<"stock", (ins Article:$article)> { let assemblyFormat = "$article attr-dict"; }

// Defaults for which mlir-tblgen's printer does not compile, and flags that it leaves unquoted
def Extras : I32BitEnumAttr<"Extras", "extras",
    [I32BitEnumAttrCaseBit<"Bag", 0, "bag">, I32BitEnumAttrCaseBit<"Bow", 1, "bow">]> {
  let cppNamespace = "::shop";
}
def GiftOp : Shop_Op<"gift", (ins DefaultValuedOptionalAttr<Extras, "::shop::Extras::Bag">:$extras,
                                  DefaultValuedAttr<ArrayAttr, "{}">:$cards)> {
  let assemblyFormat = "(`with` $extras^)? (`blank`) : (`cards` $cards^)? attr-dict";
}

// A type whose operand is left out with its group
def CapOp : Shop_Op<"cap", (ins Optional<AnyType>:$lid)> {
  let assemblyFormat = "(`with` $lid^)? attr-dict `:` `[` type($lid) `]`";
}
