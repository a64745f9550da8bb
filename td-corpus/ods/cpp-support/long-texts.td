// Texts that are longer than a C++ string literal may be, wherever a text becomes one.
// RUN: check
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"

defvar long = !interleave(!listsplat("many words", 2000), " ");

def Shop : Dialect { let name = "shop"; }

def Article : I32EnumAttr<"Article", long, !foreach(i, !range(1000), I32EnumAttrCase<"article_number_" # i, i>)>;

def SellOp : Op<Shop, "sell", [PredOpTrait<long, CPred<"isOpen()">>]> {
  let arguments = (ins Article:$article, Type<CPred<"isItem($_self)">, long>:$item);
  let assemblyFormat = "$article $item attr-dict `:` type($item)";
}

def Tidy : Pass<"tidy"> { let summary = long; }
