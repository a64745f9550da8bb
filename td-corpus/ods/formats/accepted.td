// Formats that come close to a rule and keep it.
// RUN: check --allow format-round-trip
include "mlir/TestFormats.td"

def ColonAfterFixedType : Formatted<(ins I32Attr:$a, ElementsAttr:$b), "$a `:` $b `:` attr-dict">;
def ColonAfterLiteral : Formatted<(ins OptionalAttr<AnyAttr>:$a), "(`(` $a^ `)`)? `:` attr-dict">;
def DictionaryBeforeGroup : WithBlocks<"$next attr-dict ($maybe^ $body)?">;
def DictionaryWithKeyword : WithBlocks<"$next attr-dict-with-keyword $maybe $body">;
def ElseAnchor : Formatted<(ins UnitAttr:$a, I32Attr:$b), "(` ` `no`):(`yes` $a^ $b)? attr-dict">;
def ElseProperty : Formatted<(ins DefaultValuedProp<I64Prop, "1">:$a), "(`one`):($a^)? attr-dict">;
def Inferred : Formatted<(ins), "attr-dict", (outs AnyType), [InferTypeOpInterface]>;
def PropertyLeftOut : Formatted<(ins I64Prop:$a), "attr-dict">;
def Reference : Formatted<(ins I32:$a), [{custom<Mine>($a, ref($a), "\")", attr-dict)}]>;
def RepeatedBuildable : Formatted<(ins Variadic<I32>:$a), "$a attr-dict", (outs I32)>;
def TiedToAttribute : Formatted<(ins TypedAttrInterface:$a), "$a attr-dict", (outs AnyType:$r),
                                [AllTypesMatch<["a", "r"]>]>;
def TiedToResult : Formatted<(ins AnyType, AnyType), "operands attr-dict `:` type($r)",
                             (outs AnyType:$r), [SameOperandsAndResultType]>;
def WordLaterThanOilist : Formatted<(ins UnitAttr:$a), "oilist(`a` $a) `b` `a` attr-dict">;
