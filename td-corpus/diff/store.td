// store.json is what commit 88a9a1d printed for this file with `tdr ops --json`.
include "till.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

def Till_Priced : OpInterface<"Priced"> { let methods = [InterfaceMethod<"", "int", "price">]; }

def Till_Note : TypeDef<Till_Dialect, "Note"> {
  let mnemonic = "note";
  let builders = [AttrOrTypeBuilder<(ins "int":$value)>];
}

class EffectOpInterfaceBase : OpInterface<"MoneyEffects"> { string baseEffectName = "Effect"; }
def MoneyEffects : EffectOpInterfaceBase;

class SideEffect<string name> : OpVariableDecorator {
  string baseEffectName = MoneyEffects.baseEffectName;
  string cppNamespace = "";
  string interfaceTrait = "MoneyEffects";
  string effect = name;
  string resource = "Money";
  int stage = 0;
}
def Reads : SideEffect<"Read">;
def Writes : SideEffect<"Write">;

def Till_PutOp : Op<Till_Dialect, "put", [DeclareOpInterfaceMethods<Till_Priced>]> {
  let arguments = (ins Arg<AnyType, "the drawer", [Writes]>:$drawer, I32Attr:$count);
  let results = (outs AnyType:$full);
  let assemblyFormat = "$drawer $count attr-dict `:` type($drawer) `->` type($full)";
  let hasFolder = 1;
}

def Till_PutOnce : Pat<(Till_PutOp (Till_PutOp $drawer, $first), I32Attr:$count),
                       (Till_PutOp $drawer, $count)>;

def Till_Audit : Pass<"till-audit"> { let options = [Option<"deep", "deep", "bool", "false", "">]; }
