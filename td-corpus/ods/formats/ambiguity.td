// Text that could belong to either of two neighbours.
// RUN: check
// RUN: check --ods-version 14
include "mlir/TestFormats.td"

def colon : Formatted<(ins AnyAttr:$a), "$a attr-dict `:`">;
def colon_after_group : Formatted<(ins OptionalAttr<AnyAttr>:$a), "(`a` $a^)? `:` attr-dict">;
def colon_in_group : Formatted<(ins AnyAttr:$a, Optional<I32>:$b), "$a (`:` $b^)? attr-dict">;
def dictionary : WithBlocks<"$next attr-dict $maybe $body">;
def two_oilists : Formatted<(ins UnitAttr:$a, UnitAttr:$b), "oilist(`a` $a) oilist(`a` $b) attr-dict">;
def word_after_oilist : Formatted<(ins UnitAttr:$a), "oilist(`a` $a) `a` attr-dict">;
