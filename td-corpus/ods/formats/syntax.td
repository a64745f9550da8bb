// Formats that do not follow the grammar.
// RUN: check
include "mlir/TestFormats.td"

def bad_character : Formatted<(ins), "attr-dict @">;
def bad_literal : Formatted<(ins), "`a-b` attr-dict">;
def bare_dollar : Formatted<(ins), "$ attr-dict">;
def bare_keyword : Formatted<(ins), "to attr-dict">;
def misspelt_directive : Formatted<(ins), "attr_dict">;
def misspelt_variable : Formatted<(ins I32:$value), "$valeu attr-dict">;
def no_arguments : Formatted<(ins), "custom<Mine>() attr-dict">;
def no_comma : Formatted<(ins), "attr-dict functional-type(operands results)">;
def no_keyword : Formatted<(ins Optional<I32>:$a), "oilist($a) attr-dict">;
def no_question_mark : Formatted<(ins Optional<I32>:$a), "($a^) attr-dict">;
def open_directive : Formatted<(ins I32:$a), "attr-dict $a type($a">;
def open_literal : Formatted<(ins), "attr-dict `to">;
def open_string : Formatted<(ins), [{attr-dict custom<Mine>("1)}]>;
def reserved_name : Formatted<(ins I32:$a), "custom<type>($a) attr-dict">;
def result_as_value : Formatted<(ins), "$r attr-dict", (outs I32:$r)>;
def stray_anchor : Formatted<(ins Optional<I32>:$a), "$a^ attr-dict">;
def too_deep : Formatted<(ins), !interleave(!listsplat("(", 1000), "")>;
def type_of_attribute : Formatted<(ins I32Attr:$a), "type($a) attr-dict">;
