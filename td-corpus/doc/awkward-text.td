// awkward-text.md: doc
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Odd : Dialect {
  let name = "odd";
  let summary = "- a <T> and *no* list";
  let description = "<!-- never closed";
}

def Sign : I32EnumAttr<"Sign", "a | b",
  [I32EnumAttrCase<"Or", 0, "|">, I32EnumAttrCase<"Tick", 1, "`">]>;

def FenceOp : Op<Odd, "a|b`c]"> {
  let summary = "one\n\ntwo | `three` <T> \\";
  let description = "Takes a vector<f32>.\n\n````\nnever closed\n```";
  let arguments = (ins Type<Always, "list<T> |\n&amp;">:$_in_, DefaultValuedAttr<Sign, "A | B">:$s);
  let assemblyFormat = "```` $_in_ `|` attr-dict";
}

def NextOp : Op<Odd, "next"> { let description = "<details>\n\nStill *here*."; }
