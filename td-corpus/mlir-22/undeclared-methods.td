// A method with a record as a parameter matters only to the ops and types that declare it.
// RUN: ops
// RUN: ops -DDECLARED
// RUN: gen typedef-decls -DDECLARED
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def T_Dialect : Dialect { let name = "t"; }
def cost : InterfaceMethod<"", "int", "cost", (ins I32:$count), "", "return 1;">;
def Priced : OpInterface<"Priced"> { let methods = [cost]; }
def PricedType : TypeInterface<"PricedType"> { let methods = [cost]; }

def T_ListsOp : Op<T_Dialect, "lists", [Priced]>;
def T_KeepsDefaultOp : Op<T_Dialect, "keeps_default", [DeclareOpInterfaceMethods<Priced>]>;

#ifdef DECLARED
def T_DeclaresOp : Op<T_Dialect, "declares", [DeclareOpInterfaceMethods<Priced, ["cost"]>]>;
def Coin : TypeDef<T_Dialect, "Coin", [DeclareTypeInterfaceMethods<PricedType, ["cost"]>]> {
  let mnemonic = "coin";
}
#endif
