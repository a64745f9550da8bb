// Parts that a format lacks or repeats.
// RUN: check
include "mlir/TestFormats.td"

def AllAfterOne : Formatted<(ins I32:$a), "$a operands attr-dict">;
def NoAttrDict : Formatted<(ins), "">;
def NoOperand : Formatted<(ins I32:$a, I32), "$a attr-dict">;
def NoOperandType : Formatted<(ins AnyType:$a), "$a attr-dict">;
def NoRegion : WithBlocks<"$maybe $next attr-dict">;
def NoResultCount : Formatted<(ins), "attr-dict", (outs Variadic<I32>)>;
def NoSuccessor : WithBlocks<"$maybe $body attr-dict">;
def OneAfterAll : Formatted<(ins I32:$a), "$a type(operands) type($a) attr-dict">;
def RefTooEarly : Formatted<(ins I32:$a), "custom<Mine>(ref($a)) $a attr-dict">;
def Twice : Formatted<(ins I32Attr:$a), "$a $a attr-dict">;
// A tie must start at a type that the format has.
def TieToUnwritten
    : Formatted<(ins I32:$a), "$a attr-dict", (outs AnyType:$r), [AllTypesMatch<["a", "r"]>]>;
def TwoDictionaries : Formatted<(ins), "attr-dict attr-dict-with-keyword">;
