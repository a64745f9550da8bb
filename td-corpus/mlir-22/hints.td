// RUN: check
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }

def Trait1 : Op<D, "trait1", [SameOperandsAndResultType]>;
def Trait2 : Op<D, "trait2", [Pure]>;
def Class1 : Pat<(ins), (outs)>;
def Class2 : I32EnumAttr<"E", "", []>;
def Class3 : Pass<"p">;
def OfDialect : Op<D, "of_dialect"> { let arguments = (ins LLVM_AnyPointer:$a); }
def Slip : Op<D, "slip"> { let arguments = (ins I32Atr:$a); }
def OptionalOfAttr : Op<D, "a"> { let arguments = (ins Optional<I32Attr>:$a); }
def OptionalAttrOfType : Op<D, "b"> { let arguments = (ins OptionalAttr<I32>:$a); }
def VariadicOfAttr : Op<D, "c"> { let arguments = (ins Variadic<StrAttr>:$a); }
def DefaultOfType : Op<D, "d"> { let arguments = (ins DefaultValuedAttr<I64, "0">:$a); }
def OptionalOfProp : Op<D, "e"> { let arguments = (ins Optional<I64Prop>:$a); }
