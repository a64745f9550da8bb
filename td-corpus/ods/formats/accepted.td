// Formats that come close to a rule and keep it.
// RUN: check
include "mlir/TestFormats.td"

def colon_after_fixed_type : Formatted<(ins I32Attr:$a, ElementsAttr:$b), "$a `:` $b `:` attr-dict">;
def colon_after_literal : Formatted<(ins OptionalAttr<AnyAttr>:$a), "(`(` $a^ `)`)? `:` attr-dict">;
def dictionary_with_keyword : WithBlocks<"$next attr-dict-with-keyword $maybe $body">;
def else_anchor : Formatted<(ins UnitAttr:$a, I32Attr:$b), "(` ` `no`):(`yes` $a^ $b)? attr-dict">;
def inferred : Formatted<(ins), "attr-dict", (outs AnyType), [InferTypeOpInterface]>;
def property_left_out : Formatted<(ins I64Prop:$a), "attr-dict">;
def reference : Formatted<(ins I32:$a), [{custom<Mine>($a, ref($a), "\")", attr-dict)}]>;
def repeated_buildable : Formatted<(ins Variadic<I32>:$a), "$a attr-dict", (outs I32)>;
def tied_to_attribute : Formatted<(ins TypedAttrInterface:$a), "$a attr-dict", (outs AnyType:$r),
                                  [AllTypesMatch<["a", "r"]>]>;
def tied_to_result : Formatted<(ins AnyType, AnyType), "operands attr-dict `:` type($r)",
                               (outs AnyType:$r), [SameOperandsAndResultType]>;
def word_later_than_oilist : Formatted<(ins UnitAttr:$a), "oilist(`a` $a) `b` `a` attr-dict">;
