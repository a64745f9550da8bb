// Parts that a format lacks or repeats.
// RUN: check
include "mlir/TestFormats.td"

def all_after_one : Formatted<(ins I32:$a), "$a operands attr-dict">;
def no_attr_dict : Formatted<(ins), "">;
def no_operand : Formatted<(ins I32:$a, I32), "$a attr-dict">;
def no_operand_type : Formatted<(ins AnyType:$a), "$a attr-dict">;
def no_region : WithBlocks<"$maybe $next attr-dict">;
def no_result_count : Formatted<(ins), "attr-dict", (outs Variadic<I32>)>;
def no_successor : WithBlocks<"$maybe $body attr-dict">;
def one_after_all : Formatted<(ins I32:$a), "$a type(operands) type($a) attr-dict">;
def ref_too_early : Formatted<(ins I32:$a), "custom<Mine>(ref($a)) $a attr-dict">;
def repeated : Formatted<(ins I32Attr:$a), "$a $a attr-dict">;
// A tie must start at a type that the format has.
def tie_to_unwritten
    : Formatted<(ins I32:$a), "$a attr-dict", (outs AnyType:$r), [AllTypesMatch<["a", "r"]>]>;
def two_dictionaries : Formatted<(ins), "attr-dict attr-dict-with-keyword">;
