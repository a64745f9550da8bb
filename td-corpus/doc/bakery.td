// bakery.md: doc
// bakery.ops.md: op-doc --keep-op-source-order --only e --skip ^bakery\.s --strip-prefix ::mlir::bakery::
// bakery.attributes.md: attrdef-doc
// bakery.types.md: typedef-doc
// bakery.enums.md: enum-doc
include "parts/Bakery.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

let cppNamespace = "::mlir::bakery" in {
  def Heat : I32EnumAttr<"Heat", "oven setting",
    [I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 5, "high">]>;
  def Seeds : I32BitEnum<"Seeds", "toppings",
    [I32BitEnumCaseBit<"Poppy", 0>, I32BitEnumCaseBit<"Sesame", 1>]>;
}

def Label : AttrDef<Bakery, "Label"> {
  let mnemonic = "label";
  let summary = "What is printed on the bag";
  let parameters = (ins StringRefParameter<"the product">:$text,
                        DefaultValuedParameter<"int", "1">:$count);
  let assemblyFormat = "`<` $text (`,` $count^)? `>`";
}

// Right for MLIR 14, where a mnemonic needs no assembly format.
def Tray : TypeDef<Bakery, "Tray", [NativeTrait<"::mlir::TypeTrait", "IsMutable">]> {
  let mnemonic = "tray";
  let parameters = (ins "unsigned":$slots);
}

def Flour : DialectType<Bakery, "flour", "Defined in **C++**.">;
def Price : DialectAttr<Bakery, "a price", "In cents.">;

def Counter : OpDocGroup<"At the counter", "Ops that a customer sees.">;

def Bakery_WeighOp : Op<Bakery, "weigh", [MemoryEffects<[]>]> {
  let summary = "Weighs a loaf";
  let description = [{
    Gives grams.

    # Example

    ```mlir
    %0 = bakery.weigh %loaf : !bakery.loaf
    ```
  }];
  let arguments = (ins Loaf:$loaf);
  let results = (outs I32:$grams);
  let assemblyFormat = [{
    $loaf attr-dict
    `:` type($loaf)
  }];
}

def Bakery_BakeOp : Op<Bakery, "bake", [MemoryEffects<[Write]>]> {
  let arguments = (ins Arg<Flour, "what is used up", [Write]>:$flour, Variadic<I32>:$extras,
                       Heat:$heat, DefaultValuedAttr<I32Attr, "40">:$minutes,
                       OptionalAttr<Label>:$label, DefaultValuedProp<BoolProp, "true">:$steam);
  let results = (outs AnyType:$bread, Optional<Index>);
  let regions = (region AnyRegion:$meanwhile);
  let successors = (successor AnySuccessor:$burnt);
}

def Bakery_SellOp : Op<Bakery, "sell", [Terminator]>, InGroup<Counter>;
def Bakery_WrapOp : Op<Bakery, "wrap", [AllTypesMatch<["bare", "wrapped"]>]>, InGroup<Counter> {
  let arguments = (ins AnyType:$bare);
  let results = (outs AnyType:$wrapped);
}

let arguments = (ins AnyType:$input), results = (outs AnyType:$output) in {
  def Bakery_MixOp : Op<Bakery, "mix", [SameOperandsAndResultType]>;
  def Bakery_CutOp : Op<Bakery, "cut", [InferTypeOpInterface]>;
  def Bakery_RestOp : Op<Bakery, "rest", [InferTypeOpInterface]> {
    let regions = (region AnyRegion:$body);
  }
}

def Bakery_OrderOp : Op<Bakery, "order", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$kind);
  let results = (outs AnyType:$goods);
}
