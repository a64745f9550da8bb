include "Base.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

class Formatted<string name, dag takes, dag gives, string format, list<Trait> traits = []>
    : Op<Beyond_Dialect, name, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}

// Op classes.

def PickOp : Op<Beyond_Dialect, "pick", [AllTypesMatch<["z", "r"]>, AllTypesMatch<["a", "s"]>]> {
  let arguments = (ins TypedAttrInterface:$z, TypedAttrInterface:$a);
  let results = (outs AnyType:$r, AnyType:$s);
}

def MakeOp : Op<Beyond_Dialect, "make", [Counted]> {
  let arguments = (ins AnyType:$input, DefaultValuedAttr<TypeAttr, "$_builder.getI1Type()">:$kind);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$input, "int":$builder),
      "build($_builder, $_state, input, $_builder.getIntegerType(builder));">,
    OpBuilder<(ins "mlir::Value":$input, "mlir::TypeAttr":$kind),
      "build($_builder, $_state, input, 3);">,
  ];
}

def ScopeOp : Op<Beyond_Dialect, "scope", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$kind);
  let results = (outs AnyType);
  let regions = (region AnyRegion);
}

def Bare : Successor<CPred<"$_self->args_empty()">, "no arguments">;
def JumpOp : Op<Beyond_Dialect, "jump", [Terminator]> { let successors = (successor Bare:$to); }

def Flag : Type<CPred<"$_self == ::mlir::IntegerType::get($_ctxt, 1)">, "a flag, not {{$_self}}">;
def Position : AttrConstraint<
  CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() < $_op.getNumOperands()">, "a position">;
def CheckOp : Formatted<"check",
  (ins Variadic<Flag>:$flags, ConfinedAttr<I32Attr, [Position]>:$at, I32Prop:$size), (outs),
  "`(` $flags `)` $at $size attr-dict `:` type($flags)",
  [PredOpTrait<"\"size\" is even", CPred<"$size % 2 == 0">>]>;

// `getContext` is the operand's getter here.
def WithinOp : Formatted<"within",
    (ins AnyType:$context, Variadic<I1>:$more, Optional<I1>:$last, DefaultValuedAttr<I32Attr, "1">:$step),
    (outs AnyType:$r), "$context `(` $more `)` `(` $last `)` prop-dict attr-dict `:` type($context)",
    [AttrSizedOperandSegments,
     TypesMatchWith<"it is boxed", "context", "r", "::mlir::TupleType::get($_ctxt, {$_self})">]> {
  DerivedAttr steps = DerivedAttr<"int", "return getStep();", "$_builder.getI32IntegerAttr($_self)">;
}

// The parser must give `inferReturnTypes` the sizes and the attribute where the adaptor looks for them.
def Plain_SizedOp : Op<Plain_Dialect, "sized", [AttrSizedOperandSegments, InferTypeOpAdaptor]> {
  let arguments = (ins Variadic<I1>:$left, Variadic<I1>:$right, I32Attr:$base);
  let results = (outs AnyInteger);
  let assemblyFormat = "`(` $left `)` `(` $right `)` $base attr-dict";
}

// Assembly formats.

#ifdef SINCE_23
defvar optionalNumber = "($n^)?";
#else
defvar optionalNumber = "$n";
#endif
def TiedOp : Formatted<"tied", (ins Optional<AnyType>:$a, Optional<AnyType>:$b, OptionalAttr<I32Attr>:$n),
  (outs), !strconcat("`(` ($a^ `:` type($a))? `)` `(` $b `)` `[` ", optionalNumber, " `]` attr-dict"),
  [AttrSizedOperandSegments, OptionalTypesMatchWith<"alike", "a", "b", "$_self">]>;

def ClausesOp : Formatted<"clauses", (ins OptionalAttr<I32Attr>:$n), (outs Optional<AnyType>:$r),
    "oilist(`gives` type($r) | `does` $body | `+` $n) attr-dict", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def BagsOp : Formatted<"bags",
  (ins VariadicOfVariadic<I1, "sizes">:$bags, DenseI32ArrayAttr:$sizes, OptionalAttr<I32Attr>:$n), (outs),
  "`[` ($bags^ `packed`)? `]` `[` (custom<PerBag>($n, ref($bags))^ `each`)? `]` attr-dict">;

def Digit : IntProp<"int32_t"> {
  let optionalParser = "";
}
def StartsOp : Formatted<"starts", (ins UnitAttr:$unit, Digit:$digit, OptionalAttr<I32Attr>:$n), (outs),
  "`[` (` ` $unit^)? `]` `[` ($digit `of` $n^)? `]` attr-dict">;
