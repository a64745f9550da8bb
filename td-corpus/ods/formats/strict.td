// A dialect says whether its properties are strict.
// RUN: check --ods-version 24
include "mlir/TestFormats.td"

def Strict_Dialect : Dialect {
  let name = "strict";
  bit useStrictPropertiesInAssemblyFormat = true;
}
def Loose_Dialect : Dialect {
  let name = "loose";
  bit useStrictPropertiesInAssemblyFormat = false;
}
defvar groups = (ins VariadicOfVariadic<I32, "sizes">:$a, DenseI32ArrayAttr:$sizes);

let opDialect = Loose_Dialect in
def Loose : Formatted<(ins OptionalAttr<I32Attr>:$grams), "attr-dict">;

let opDialect = Strict_Dialect in {
  def InCustom : Formatted<(ins I32Attr:$grams), "custom<Weight>($grams) attr-dict">;
  def Counted : Formatted<groups, "$a attr-dict">;

  def Weigh : Formatted<(ins OptionalAttr<I32Attr>:$grams), "attr-dict">;
  def Stored : Formatted<(ins Property<"int">:$row), "attr-dict">;
  def Uncounted : Formatted<groups, "operands attr-dict `:` type(operands)">;
}
