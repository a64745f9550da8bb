// A page that shows no ops does not mind an ill-formed one, nor a trait of no known kind.
// RUN: gen typedef-doc | grep ##
// RUN: gen enum-doc | grep ##
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def D : Dialect { let name = "d"; }
def Broken : Op<D, "broken"> { let arguments = (ins 4:$a); }
def Vague : Trait;
def Box : TypeDef<D, "Box", [Vague]> { let mnemonic = "box"; }
def Size : I32EnumAttr<"Size", "", []>;
