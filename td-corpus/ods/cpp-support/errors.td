// RUN: tblgen -gen-enum-decls -D SYMBOL -I .
// RUN: tblgen -gen-enum-decls -D UNQUOTED -I .
// RUN: tblgen -gen-enum-decls -D SEPARATOR -I .
// RUN: tblgen -gen-op-interface-decls -D METHOD -I .
// RUN: tblgen -gen-op-interface-defs -D PARAMETER -I .
// RUN: tblgen -gen-pass-decls -I .
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"

#ifdef SYMBOL
def Size : I32EnumAttr<"Size", "", [I32EnumAttrCase<"extra-large", 0>]>;
#endif
#ifdef UNQUOTED
def Extras : I32BitEnum<"Extras", "", [I32BitEnumCaseBit<"Ice", 0, "crushed ice">]>;
#endif
#ifdef SEPARATOR
def Extras : I32BitEnum<"Extras", "", []> { let separator = "||"; }
#endif
#ifdef METHOD
def Priced : OpInterface<"Priced"> { let methods = [InterfaceMethod<"", "int", "net price">]; }
#endif
#ifdef PARAMETER
def Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"", "int", "price", (ins I32:$count)>];
}
#endif
def Sweep : Pass<"sweep"> { let options = [Option<"dry-run", "dry-run", "bool", "", "">]; }
