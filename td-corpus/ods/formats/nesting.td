// Elements where they cannot stand.
// RUN: check
include "mlir/TestFormats.td"

def AnchorAttribute : Formatted<(ins I32Attr:$a), "(`a` $a^)? attr-dict">;
def AnchorCustom : Formatted<(ins I32:$a), "(`a` custom<Mine>($a)^)? attr-dict">;
def AnchorLiteral : Formatted<(ins), "(`a`^)? attr-dict">;
def AnchorMissing : Formatted<(ins Optional<I32>:$a), "(`a` $a)? attr-dict">;
def AnchorProperty : Formatted<(ins DefaultValuedProp<I64Prop, "1">:$a), "(`a` $a^)? attr-dict">;
def AnchorTwice : Formatted<(ins UnitAttr:$a, UnitAttr:$b), "(`a` $a^):(`b` $b^)? attr-dict">;
def CustomLiteral : Formatted<(ins), "custom<Mine>(`a`) attr-dict">;
def GroupDictionary : Formatted<(ins Optional<I32>:$a), "($a^ attr-dict)?">;
def GroupOnlySpace : Formatted<(ins Optional<I32>:$a), "(` `):($a^)? attr-dict">;
def GroupSingle : Formatted<(ins I32:$a), "(`a` $a^)? attr-dict">;
def GroupStartsWithType : Formatted<(ins Optional<I32>:$a), "(type($a) $a^)? attr-dict">;
def OilistAttribute : Formatted<(ins I32Attr:$a), "oilist(`a` $a) attr-dict">;
def OilistOperand : Formatted<(ins I32:$a), "oilist(`a` custom<Mine>($a)) attr-dict">;
def OilistSuccessor : WithBlocks<"$maybe $body oilist(`to` $next) attr-dict">;
def QualifiedOperand : Formatted<(ins I32:$a), "qualified($a) attr-dict">;
def RefOutside : Formatted<(ins I32:$a), "$a ref($a) attr-dict">;
def RefWhole : Formatted<(ins I32:$a), "operands custom<Mine>(ref(operands)) attr-dict">;
def StringOutside : Formatted<(ins), [{"1" attr-dict}]>;
