// The ops that the rules here and in ../beyond-patterns rewrite.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
def Loose_Dialect : Dialect {
  let name = "loose";
  let cppNamespace = "::shop";
#ifndef SINCE_23
  let usePropertiesForAttributes = 0;
#endif
}

class Shop_Op<string mnemonic, dag inputs, dag outputs = (outs AnyType:$out), list<Trait> traits = []>
    : Op<Shop_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}

def Small : I32EnumAttrCase<"Small", 1>;
def Large : I32EnumAttrCase<"Large", 2>;
def Size : I32EnumAttr<"Size", "a size", [Small, Large]> { let cppNamespace = "::shop"; }

// Most rules start at one of these three, and their `rule` says which.
def OneOp : Shop_Op<"one", (ins AnyType:$item, StrAttr:$rule)>;
def TwoOp : Shop_Op<"two", (ins AnyType:$left, AnyType:$right, StrAttr:$rule)>;
def SplitOp : Shop_Op<"split", (ins AnyType:$item, StrAttr:$rule), (outs AnyType:$a, AnyType:$b)>;
class Rule<string name> : ConstantStrAttr<StrAttr, name>;

def EmptyOp : Shop_Op<"empty", (ins), (outs I32:$out)>;
def KeepOp : Shop_Op<"keep", (ins AnyType:$item)>;
def WrapOp : Shop_Op<"wrap", (ins AnyType:$item), (outs AnyType:$out), [SameOperandsAndResultType]>;
def CountOp : Shop_Op<"count", (ins AnyType:$item), (outs Index:$out)>;
def MixOp : Shop_Op<"mix", (ins AnyType:$left, AnyType:$right)>;
def PairOp : Shop_Op<"pair", (ins AnyType:$item), (outs I32:$a, I64:$b)>;
def BagOp : Shop_Op<"bag", (ins Variadic<AnyType>:$items)>;
def BoxOp : Shop_Op<"box", (ins Variadic<AnyType>:$items), (outs I32:$out)>;
def MaybeOp : Shop_Op<"maybe", (ins Optional<AnyType>:$item), (outs I32:$out)>;
def SpillOp : Shop_Op<"spill", (ins Variadic<AnyType>:$items), (outs Variadic<AnyType>:$outs)>;
def ScatterOp : Shop_Op<"scatter", (ins Variadic<AnyType>:$items), (outs Variadic<AnyType>:$outs)>;
def DropOp : Shop_Op<"drop", (ins AnyType:$item), (outs)>;
def NoteOp : Shop_Op<"note", (ins AnyType:$item), (outs)>;
def PriceOp : Shop_Op<"price", (ins AnyAttr:$value), (outs AnyType:$out), [FirstAttrDerivedResultType]>;
def CustomOp : Shop_Op<"custom", (ins AnyType:$item, I32Attr:$amount)> {
  let builders = [OpBuilder<(ins "::mlir::Value":$item, "const char *":$digits), [{
    build($_builder, $_state, $_builder.getF32Type(), item, atoi(digits));
  }]>];
}

defvar labels = (ins I32Attr:$amount, OptionalAttr<StrAttr>:$note, DefaultValuedAttr<I32Attr, "7">:$shelf,
                     UnitAttr:$fresh, Size:$size);
def TagOp : Shop_Op<"tag", labels, (outs I32:$out)>;
def LabelOp : Shop_Op<"label", labels, (outs I32:$out)>;
#ifndef SINCE_20
def I64Prop : IntProperty<"int64_t">;
def StringProp : Property<"std::string"> {
  let interfaceType = "::llvm::StringRef";
  let assignToStorage = "$_storage = $_value.str()";
  let convertToAttribute = "::mlir::StringAttr::get($_ctxt, $_storage)";
  let convertFromAttribute = "$_storage = ::llvm::cast<::mlir::StringAttr>($_attr).str(); return ::mlir::success();";
  let hashProperty = "::llvm::hash_value($_storage)";
  let readFromMlirBytecode = [{
    ::llvm::StringRef text;
    if (::mlir::failed($_reader.readString(text)))
      return ::mlir::failure();
    $_storage = text.str();
  }];
  let writeToMlirBytecode = "$_writer.writeOwnedString($_storage)";
}
#endif
def OldOp : Shop_Op<"old", (ins I64Prop:$count, StringProp:$title), (outs I32:$out)>;
def NewOp : Shop_Op<"new", (ins StringProp:$title, I64Prop:$count), (outs I32:$out)>;
def KindOp : Shop_Op<"kind", (ins I32Attr:$kind, AnyType:$left, AnyType:$right)>;
def GroupsOp : Shop_Op<"groups", (ins Variadic<AnyType>:$many, Optional<AnyType>:$some, AnyType:$last),
                       (outs I32:$out), [AttrSizedOperandSegments]>;
def SortOp : Shop_Op<"sort", (ins AnyType:$item), (outs Optional<AnyType>:$some, Variadic<AnyType>:$many),
                     [AttrSizedResultSegments]>;

class Loose_Op<string mnemonic> : Op<Loose_Dialect, mnemonic> {
  let arguments = (ins I32Attr:$amount, OptionalAttr<StrAttr>:$note);
  let results = (outs I32:$out);
}
def FromOp : Loose_Op<"from">;
def ToOp : Loose_Op<"to">;
