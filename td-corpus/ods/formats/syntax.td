// Formats that do not follow the grammar.
// RUN: check
include "mlir/TestFormats.td"

def BadCharacter : Formatted<(ins), "attr-dict @">;
def BadLiteral : Formatted<(ins), "`a-b` attr-dict">;
def BareDollar : Formatted<(ins), "$ attr-dict">;
def BareKeyword : Formatted<(ins), "to attr-dict">;
def MisspeltDirective : Formatted<(ins), "attr_dict">;
def MisspeltVariable : Formatted<(ins I32:$value), "$valeu attr-dict">;
def NoArguments : Formatted<(ins), "custom<Mine>() attr-dict">;
def NoComma : Formatted<(ins), "attr-dict functional-type(operands results)">;
def NoKeyword : Formatted<(ins Optional<I32>:$a), "oilist($a) attr-dict">;
def NoQuestionMark : Formatted<(ins Optional<I32>:$a), "($a^) attr-dict">;
def OpenDirective : Formatted<(ins I32:$a), "attr-dict $a type($a">;
def OpenLiteral : Formatted<(ins), "attr-dict `to">;
def OpenString : Formatted<(ins), [{attr-dict custom<Mine>("1)}]>;
def ReservedName : Formatted<(ins I32:$a), "custom<type>($a) attr-dict">;
def ResultAsValue : Formatted<(ins), "$r attr-dict", (outs I32:$r)>;
def StrayAnchor : Formatted<(ins Optional<I32>:$a), "$a^ attr-dict">;
def TooDeep : Formatted<(ins), !interleave(!listsplat("(", 1000), "")>;
def TypeOfAttribute : Formatted<(ins I32Attr:$a), "type($a) attr-dict">;

// Spaces that only look plain.
def NoBreakSpace : Formatted<(ins I32:$a), "$a attr-dict">;
def NoBreakLiteral : Formatted<(ins I32:$a), "$a ` ` attr-dict">;
def ZeroWidthSpace : Formatted<(ins I32:$a), "$a ​attr-dict">;

def Derived : Formatted<(ins), "$count attr-dict"> { DerivedAttr count = DerivedAttr<"int", "return 1;">; }
