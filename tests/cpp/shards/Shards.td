// One dialect whose ops come from two generated files, one of them in shards. It keeps its
// attributes in the dictionary, not in properties.
include "mlir/IR/OpBase.td"

def Cafe_Dialect : Dialect {
  let name = "cafe";
  let cppNamespace = "cafe";
#ifndef SINCE_23
  let usePropertiesForAttributes = 0;
#endif
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

class Cafe_Op<string mnemonic, Type type> : Op<Cafe_Dialect, mnemonic> {
  let results = (outs type:$dish);
  let assemblyFormat = "attr-dict `:` type($dish)";
}

def Cafe_BakeOp : Cafe_Op<"bake", AnyInteger>;
def Cafe_BoilOp : Cafe_Op<"boil", AnyFloat>;
def Cafe_FryOp : Cafe_Op<"fry", AnyInteger> {
  let arguments = (ins I32Attr:$heat, OptionalAttr<StrAttr>:$oil, UnitAttr:$crisp,
                       DefaultValuedAttr<I32Attr, "5">:$minutes,
                       DefaultValuedOptionalAttr<I32Attr, "1">:$turns);
}
def Cafe_BarPourOp : Cafe_Op<"bar_pour", AnyFloat>;
def Cafe_BarClosedOp : Cafe_Op<"bar_closed", AnyFloat>;
