// Elements where they cannot stand.
// RUN: check
include "mlir/TestFormats.td"

def anchor_attribute : Formatted<(ins I32Attr:$a), "(`a` $a^)? attr-dict">;
def anchor_custom : Formatted<(ins I32:$a), "(`a` custom<Mine>($a)^)? attr-dict">;
def anchor_literal : Formatted<(ins), "(`a`^)? attr-dict">;
def anchor_missing : Formatted<(ins Optional<I32>:$a), "(`a` $a)? attr-dict">;
def anchor_property : Formatted<(ins DefaultValuedProp<I64Prop, "1">:$a), "(`a` $a^)? attr-dict">;
def anchor_twice : Formatted<(ins UnitAttr:$a, UnitAttr:$b), "(`a` $a^):(`b` $b^)? attr-dict">;
def custom_literal : Formatted<(ins), "custom<Mine>(`a`) attr-dict">;
def group_dictionary : Formatted<(ins Optional<I32>:$a), "($a^ attr-dict)?">;
def group_only_space : Formatted<(ins Optional<I32>:$a), "(` `):($a^)? attr-dict">;
def group_single : Formatted<(ins I32:$a), "(`a` $a^)? attr-dict">;
def group_starts_with_type : Formatted<(ins Optional<I32>:$a), "(type($a) $a^)? attr-dict">;
def oilist_attribute : Formatted<(ins I32Attr:$a), "oilist(`a` $a) attr-dict">;
def oilist_operand : Formatted<(ins I32:$a), "oilist(`a` custom<Mine>($a)) attr-dict">;
def oilist_successor : WithBlocks<"$maybe $body oilist(`to` $next) attr-dict">;
def qualified_operand : Formatted<(ins I32:$a), "qualified($a) attr-dict">;
def ref_outside : Formatted<(ins I32:$a), "$a ref($a) attr-dict">;
def ref_whole : Formatted<(ins I32:$a), "operands custom<Mine>(ref(operands)) attr-dict">;
def string_outside : Formatted<(ins), [{"1" attr-dict}]>;
