// RUN: eval --op t.load
// RUN: eval --op t.load --ods-version 14 | grep routine
// RUN: eval --op t.load --ods-version 16 | grep routine
// RUN: eval --op t.split
// RUN: eval --op t.call --json
// RUN: ops --trait EffectsInterface
// RUN: ops --trait NoEffect
// RUN: ops --trait OpAsmOpInterface
// RUN: ops --trait BytecodeOpInterface
// RUN: ops --trait NResults
// RUN: ops --trait AtLeastNOperands<1>
include "mlir/TestDialect.td"

class EffectOpInterfaceBase : OpInterface<"EffectInterface"> {
  let cppNamespace = "::t";
  string baseEffectName = "::t::Effect";
}
def EffectsInterface : EffectOpInterfaceBase;

class SideEffect<string name, int at = 0, bit full = 0> : OpVariableDecorator {
  string baseEffectName = EffectsInterface.baseEffectName;
  string cppNamespace = EffectsInterface.cppNamespace;
  string interfaceTrait = EffectsInterface.trait;
  string effect = "::t::" # name;
  string resource = "::t::Heap";
  int stage = at;
  bit effectOnFullRegion = full;
}
def Read : SideEffect<"Read">;

class SideEffectsTraitBase<list<SideEffect> listed> : OpInterface<"EffectInterface"> {
  let cppNamespace = "::t";
  string baseEffectName = EffectsInterface.baseEffectName;
  list<SideEffect> effects = listed;
}
def NoEffect : SideEffectsTraitBase<[]>;

def load : T_Op<(ins I64Attr:$offset, Arg<AnyType, "", [Read]>:$from, Variadic<Index>:$at), (outs AnyType)>;

def split : T_Op<(ins), (outs AnyType, AnyType:$rest), [NoEffect]> {
  DerivedAttr width = DerivedAttr<"int", "return 1;">;
}

def call : T_Op<(ins), (outs Res<AnyType, "", [SideEffect<"Write", 2, 1>]>:$out), [SideEffectsTraitBase<[Read]>]> {
  let hasFolder = 1;
  let hasRegionVerifier = 1;
  // The second takes all calls of the first, so the class has only the second.
  let builders = [OpBuilder<(ins "int":$n)>, OpBuilder<(ins "int":$n, CArg<"int", "0">:$m)>];
}

// An effect on an attribute that names no symbol counts for nothing.
def tag : T_Op<(ins Arg<I64Attr, "", [Read]>:$tag), (outs)>;
