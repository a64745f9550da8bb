// Text that could belong to either of two neighbours.
// RUN: check
// RUN: check --ods-version 14 --allow format-round-trip
include "mlir/TestFormats.td"

def Colon : Formatted<(ins AnyAttr:$a), "$a attr-dict `:`">;
def ColonAfterGroup : Formatted<(ins OptionalAttr<AnyAttr>:$a), "(`a` $a^)? `:` attr-dict">;
def ColonInGroup : Formatted<(ins AnyAttr:$a, Optional<I32>:$b), "$a (`:` $b^)? attr-dict">;
def Dictionary : WithBlocks<"$next attr-dict $maybe $body">;
def TwoOilists : Formatted<(ins UnitAttr:$a, UnitAttr:$b), "oilist(`a` $a) oilist(`a` $b) attr-dict">;
def WordAfterOilist : Formatted<(ins UnitAttr:$a), "oilist(`a` $a) `a` attr-dict">;
