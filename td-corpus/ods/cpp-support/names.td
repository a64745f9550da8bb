// What would give C++ that does not compile. `check` reports all of it, and each generator its own part.
// RUN: check --allow all
// RUN: gen pass-capi-impl | grep mlirCreate
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"

def Dashed : Dialect { let name = "a-b"; }
def _2D : Dialect { let name = "flat"; }
def Marked : Dialect {
  let name = "marked";
  dag discardableAttrs = (ins "A":$on_sale, "A":$onSale, "":$blank);
}

def Keyword : I32EnumAttr<"union", "", []>;
def Cases : I32EnumAttr<"Cases", "", [
  I32EnumAttrCase<"default", 0>,
  I32EnumAttrCase<"Same", 1>,
  I32EnumAttrCase<"Same", 2>,
  I32EnumAttrCase<"Huge", 4294967296>,
  I32EnumAttrCase<"Mute", 3, ?>,
]>;
def CasesAgain : I32EnumAttr<"Cases", "", []> { let cppNamespace = "::"; }
def Odd : Pred;
def Companions : I32EnumAttr<"Companions", "", []> {
  let symbolToStringFnName = "to text";
  let specializedAttrClassName = "Companions";
  let baseAttrClass = Attr<Odd>;
}

def Methods : OpInterface<"Methods"> {
  let methods = [
    InterfaceMethod<"", "int", "delete">,
    InterfaceMethod<"", "int", "operator()">,
    InterfaceMethod<"", "int", "Model">,
    InterfaceMethod<"", "int", "Methods">, InterfaceMethod<"", "int", "getOperation">,
    InterfaceMethod<"", ?, "noResult">,
    InterfaceMethod<"", "int", "noDag", ?>,
    InterfaceMethod<"", "int", "takes", (ins "int":$impl, "int":$new, "int":$a, "int":$a, "")>,
  ];
}
def MethodsAgain : OpInterface<"Methods">;
def Qualified : OpInterface<"a::B">;
class TypeInterface<string name, list<Interface> bases> : Interface<name, bases>;
def Mixed : TypeInterface<"Mixed", [Methods]>;

def 2Pass : Pass<?>;
def Sweep : Pass<"sweep"> {
  let options = [
    Option<"getName", "name", "int", "", "">,
    Option<"depth", "depth", "", "", "">,
    Option<"width", "depth", "int", "", "">,
  ];
  let statistics = [Statistic<"width", "width", "">, Statistic<"int", "int", "">];
}
def SWEEP : Pass<"sweep-hard">;
