// Ill-formed trait lists. `ops` refuses them as `check` does.
// RUN: ops
include "mlir/TestDialect.td"

def lacks : T_Op<(ins), (outs), [Vectorizable]>;
def late : T_Op<(ins), (outs), [Vectorizable, Elementwise]>;
def all_match : T_Op<(ins I32:$input), (outs AnyType:$out), [AllTypesMatch<["inptu", "out"]>]>;
def match_with : T_Op<(ins I32:$in), (outs AnyType), [TypesMatchWith<"", "in", "out", "$_self">]>;
def Bare : Trait;
def kindless : T_Op<(ins), (outs), [Bare]>;
def Odd : OpInterface<"Odd"> { let methods = [InterfaceMethod<"", "int", "cost", (ins I32:$count)>]; }
def odd : T_Op<(ins), (outs), [DeclareOpInterfaceMethods<Odd>]>;
