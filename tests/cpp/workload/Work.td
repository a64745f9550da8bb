// One op of each kind whose generated code `bench/run_time.py` measures.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Work_Dialect : Dialect {
  let name = "work";
  let cppNamespace = "::work";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

defvar codes = !foreach(number, !range(64), I32EnumAttrCase<"Code" # number, number, "code" # number>);
defvar flags = [
  I32BitEnumAttrCaseNone<"None", "none">, I32BitEnumAttrCaseBit<"Exact", 0, "exact">,
  I32BitEnumAttrCaseBit<"Finite", 1, "finite">, I32BitEnumAttrCaseBit<"Fused", 2, "fused">];

let cppNamespace = "::work" in {
  def Order : I64EnumAttr<"Order", "an order", [
    I64EnumAttrCase<"Less", 0, "lt">, I64EnumAttrCase<"Equal", 1, "eq">,
    I64EnumAttrCase<"Other", 2, "no order">]>;
  def Code : I32EnumAttr<"Code", "a code", codes>;
  def Flags : I32BitEnumAttr<"Flags", "flags", flags>;
  let genSpecializedAttr = 0 in {
    def Unit : I32EnumAttr<"Unit", "a unit", codes>;
    def Modes : I32BitEnumAttr<"Modes", "modes", flags> { let separator = ", "; }
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Work_UnitAttr : EnumAttr<Work_Dialect, Unit, "unit">;
  def ModesAttr : EnumAttr<Work_Dialect, Modes, "modes">;
}

def Layout : AttrDef<Work_Dialect, "Layout"> {
  let mnemonic = "layout";
  let parameters = (ins "int":$rows, "int":$columns, OptionalParameter<"::mlir::StringAttr">:$note);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Cell : TypeDef<Work_Dialect, "Cell"> {
  let mnemonic = "cell";
  let summary = "a cell";
  let parameters = (ins "::mlir::Type":$content, EnumParameter<Unit>:$unit);
  let assemblyFormat = "`<` $content `in` $unit `>`";
}

#ifdef SINCE_20
class CountProp : IntProp<"int64_t">;
#else
class CountProp : IntProperty<"int64_t">;
#endif
def Count : CountProp;

def Numbers : RankedTensorOf<[AnyFloat, I1, I8, I16, I32, I64, SI8, UI16, AnyComplex]>;

class Work<string name, dag takes, dag gives, list<Trait> traits, string format>
    : Op<Work_Dialect, name, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}

def SourceOp : Work<"source", (ins), (outs Variadic<AnyType>:$all), [], "attr-dict `:` type($all)">;
def AddOp : Work<"add", (ins I32:$left, I32:$right), (outs I32:$sum), [], "$left `,` $right attr-dict">;
def CastOp : Work<"cast", (ins AnyInteger:$from), (outs AnyFloat:$to), [],
  "$from attr-dict `:` type($from) `to` type($to)">;
def MultiplyOp : Work<"multiply", (ins Numbers:$left, Numbers:$right), (outs Numbers:$product),
  [SameOperandsAndResultType], "operands attr-dict `:` type($product)">;
def ProjectOp : Work<"project",
  (ins StaticShapeTensorOf<[F32]>:$from, MemRefRankOf<[F32], [1, 2]>:$by),
  (outs VectorOfLengthAndType<[4], [F32]>:$to), [AllElementTypesMatch<["from", "to"]>],
  "$from `,` $by attr-dict `:` functional-type(operands, results)">;
def ResizeOp : Work<"resize",
  (ins TensorOf<[F32]>:$any, TensorRankOf<[F32], [1]>:$flat,
       AnyTypeOf<[VectorOfRankAndType<[1], [F32]>, ShapedContainerType<[I32], HasStaticShapePred, "static">]>:$other),
  (outs), [], "$any `,` $flat `,` $other attr-dict `:` type(operands)">;
def NegateOp : Work<"negate", (ins AnyInteger:$from), (outs AnyInteger:$to), [],
  "attr-dict $from `:` functional-type($from, $to)">;
def LoadOp : Work<"load", (ins Cell:$cell, Variadic<Index>:$indices), (outs AnyType:$value), [],
  "$cell `[` $indices `]` attr-dict `:` type($cell) `->` type($value)">;
def CallOp : Work<"call", (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arguments),
  (outs Variadic<AnyType>), [],
  "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)">;
def ZipOp : Work<"zip", (ins Variadic<I32>:$keys, Index:$start, Variadic<AnyInteger>:$values), (outs),
  [SameVariadicOperandSize], "`[` $keys `]` $start `[` $values `]` attr-dict `:` type($values)">;
def CopyOp : Work<"copy",
  (ins Variadic<Index>:$sizes, Optional<I32>:$fill, I32:$value, Variadic<Index>:$strides), (outs),
  [AttrSizedOperandSegments], "$value `[` $sizes `]` `[` $strides `]` (`fill` $fill^)? attr-dict">;
def CompareOp : Work<"compare", (ins Order:$order, I32:$left, I32:$right), (outs I1:$holds), [],
  "$order `,` $left `,` $right attr-dict">;
def TrapOp : Work<"trap", (ins Code:$code, OptionalAttr<Code>:$otherwise), (outs), [],
  "$code ($otherwise^)? attr-dict `end`">;
def FlagOp : Work<"flag", (ins Flags:$flags), (outs), [], "$flags attr-dict">;
def MeasureOp : Work<"measure",
  (ins Work_UnitAttr:$unit, DefaultValuedAttr<ModesAttr, "::work::Modes::None">:$modes, Layout:$layout),
  (outs), [], "$unit (`modes` $modes^)? $layout attr-dict">;

defvar settings = (ins
  StrAttr:$label, ConfinedAttr<I64Attr, [IntPositive]>:$width, DefaultValuedAttr<I64Attr, "1">:$step,
  DefaultValuedOptionalAttr<BoolAttr, "false">:$cached, OptionalAttr<DenseI64ArrayAttr>:$padding,
  OptionalAttr<StrArrayAttr>:$tags, UnitAttr:$fast, OptionalAttr<TypeAttr>:$element);

def ConfigureOp : Work<"configure", settings, (outs), [], "$label attr-dict"> {
  // Its name sorts among the others, though it is not stored.
  DerivedAttr depth = DerivedAttr<"int", "return 1;", "$_builder.getI32IntegerAttr($_self)">;
}
def ClausesOp : Work<"clauses", settings, (outs), [], [{
  $label $width
  oilist(`step` $step | `tags` $tags | `fast` $fast | `element` $element) attr-dict
}]>;
def StoreOp : Work<"store", !con(settings, (ins Count:$count)), (outs), [], "$label prop-dict attr-dict">;
def ScopeOp : Work<"scope", (ins), (outs), [NoTerminator], "$body attr-dict-with-keyword"> {
  let regions = (region SizedRegion<1>:$body);
}
