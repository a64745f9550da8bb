// Formats whose text does not come back through mlir-tblgen 22's code.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class Shop_Op<string name, dag takes, dag gives, list<Trait> traits, string format>
    : Op<Shop_Dialect, name, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}

// Sizes that the text does not show.
def SortOp : Shop_Op<"sort", (ins I32Attr:$aisle), (outs Variadic<I32>:$kept, Variadic<I32>:$returned),
  [AttrSizedResultSegments], "prop-dict attr-dict `:` type(results)">;
def PackOp : Shop_Op<"pack", (ins Variadic<I32>:$food, Variadic<I32>:$drink), (outs),
  [AttrSizedOperandSegments], "operands prop-dict attr-dict `:` type(operands)">;
def SwapOp : Shop_Op<"swap", (ins Variadic<I32>:$food, Variadic<I32>:$drink),
  (outs Optional<I32>:$change, Variadic<I32>:$goods),
  [AttrSizedOperandSegments, AttrSizedResultSegments],
  "`(` $food `)` `(` $drink `)` prop-dict attr-dict `:` functional-type(operands, results)">;
def ShelveOp : Shop_Op<"shelve", (ins Variadic<I32>:$food, Variadic<I32>:$drink), (outs),
  [AttrSizedOperandSegments], "operands attr-dict `:` type(operands)">;
#ifndef SINCE_24
def BagsOp : Shop_Op<"bags", (ins VariadicOfVariadic<I32, "sizes">:$bags, DenseI32ArrayAttr:$sizes),
                     (outs), [], "operands attr-dict `:` type(operands)">;
#endif
def CratesOp : Shop_Op<"crates",
  (ins VariadicOfVariadic<I32, "sizes">:$crates, DenseI32ArrayAttr:$sizes), (outs), [],
  "$crates prop-dict attr-dict `:` type($crates)">;

#ifndef SINCE_23
def CountOp : Shop_Op<"count", (ins OptionalAttr<I64Attr>:$limit), (outs), [],
                      "`upto` $limit `items` attr-dict">;
#endif

// Names that, with a suffix, look like a parser's own variables.
def NamesOp : Shop_Op<"names", (ins I32:$ods, OptionalAttr<I32Attr>:$odsOperand),
  (outs I32:$odsResult), [],
  "$ods (`by` $odsOperand^)? attr-dict `:` functional-type(operands, results)">;

class Shop_Attr<string name, dag takes> : AttrDef<Shop_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = takes;
  let assemblyFormat = "`<` struct(params) `>`";
}

def Shelf : Shop_Attr<"Shelf", (ins ArrayRefParameter<"int64_t">:$widths, "int64_t":$height)>;
def Rack : Shop_Attr<"Rack", (ins "int64_t":$height, ArrayRefParameter<"int64_t">:$widths)>;
def Bin : Shop_Attr<"Bin", (ins OptionalArrayRefParameter<"::mlir::Attribute">:$goods,
                                OptionalParameter<"::mlir::StringAttr">:$label)>;

// What MLIR 24 added or mended, on every version.
let cppNamespace = "::shop", genSpecializedAttr = 0 in
def Size : I32EnumAttr<"Size", "a size", [
  I32EnumAttrCase<"Small", 0, "small">, I32EnumAttrCase<"Large", 1, "large">]>;
def SizeAttr : EnumAttr<Shop_Dialect, Size, "size"> { let assemblyFormat = "`<` $value `>`"; }
def OrderOp : Shop_Op<"order", (ins SizeAttr:$size), (outs), [], "enum($size) attr-dict">;
def WrapOp : Shop_Op<"wrap",
  (ins OptionalAttr<I64Attr>:$paper, OptionalAttr<I64Attr>:$ribbon, OptionalAttr<SizeAttr>:$box), (outs), [],
  "oilist<`,`>(`paper` `=` $paper | `ribbon` `=` $ribbon | `box` $box) attr-dict">;

// A string is no condition in C++.
def MaybeText : StringRefParameter<"", [{""}]> {
  let parser = [{[&]() -> std::string {
    std::string text;
    (void)$_parser.parseOptionalString(&text);
    return text;
  }()}];
}
def Note : Shop_Attr<"Note", (ins MaybeText:$text)> {
  let assemblyFormat = "`<` ($text^ `inside`)? `>`";
}

def Cart : TypeDef<Shop_Dialect, "Cart"> {
  let mnemonic = "cart";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$top, ArrayRefParameter<"::mlir::Type">:$bottom);
  let assemblyFormat = "`<` struct($top, $bottom) `>`";
}
