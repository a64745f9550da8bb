// `enum` and the separator of an `oilist`, which every release takes.
// RUN: check
include "mlir/TestFormats.td"
include "mlir/IR/EnumAttr.td"

def Size : I32EnumAttr<"Size", "a size", [I32EnumAttrCase<"Small", 0>]>;
def Extras : I32BitEnum<"Extras", "extras", [EnumCase<"None", 0, "none">, I32BitEnumCaseBit<"Bag", 0>]> {
  let separator = ", ";
}
def ExtrasAttr : Attr<?, "extras"> {
  EnumInfo enum = Extras;
  let storageType = "ExtrasAttr";
  let constBuilderCall = "ExtrasAttr::get($_builder.getContext(), $0)";
}
defvar units = (ins UnitAttr:$a, UnitAttr:$b);

def Fine : Formatted<(ins Size:$a, ExtrasAttr:$b), "enum($a) `,` `[` enum($b) `]` attr-dict">;
def FineSeparator : Formatted<units, "oilist<`,`>(`a` $a | `b` $b) `:` attr-dict">;
def FineName : Formatted<(ins Size:$a), "custom<enum>($a) attr-dict">;

def NoEnum : Formatted<(ins I32Attr:$a), "enum($a) attr-dict">;
def Qualified : Formatted<(ins Size:$a), "qualified(enum($a)) attr-dict">;
def InCustom : Formatted<(ins Size:$a), "custom<X>(enum($a)) attr-dict">;
def CommaAfterFlags : Formatted<(ins ExtrasAttr:$a), "enum($a) `,` attr-dict">;
def Blank : Formatted<units, "oilist<` `>(`a` $a | `b` $b) attr-dict">;
def Both : Formatted<units, "oilist<`b`>(`a` $a | `b` $b) attr-dict">;
def SeparatorAfter : Formatted<units, "oilist<`,`>(`a` $a | `b` $b) `,` attr-dict">;
def Unknown : Formatted<(ins Size:$a), "shiny($a) attr-dict">;

// Only the lint finds these.
def ListBeforeSeparator : Formatted<(ins Variadic<I32>:$a, UnitAttr:$b),
  "oilist<`,`>(`a` $a | `b` $b) `end` attr-dict">;
def FlagsBeforeSeparator : Formatted<(ins OptionalAttr<ExtrasAttr>:$a, UnitAttr:$b),
  "oilist<`,`>(`a` enum($a) | `b` $b) attr-dict">;
def GroupAfterSeparator : Formatted<units, "oilist<`,`>(`a` $a) (`,` $b^)? attr-dict">;

def Bare : I32BitEnum<"Bare", "no word for none", [I32BitEnumCaseBit<"Bag", 0>]>;
def BareAttr : Attr<?, "bare"> {
  EnumInfo enum = Bare;
  let constBuilderCall = "BareAttr::get($_builder.getContext(), $0)";
}
def NoZero : Formatted<(ins BareAttr:$a), "enum($a) attr-dict">;
