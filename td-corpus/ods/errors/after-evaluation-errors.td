// Errors in syntax and evaluation hide nothing about other records, and nothing follows from them.
// RUN: check
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }
class D_Op<string name, list<Trait> traits = []> : Op<D, name, traits>;

def Before : D_Op<"before"> { let arguments = (ins I32:$a, I32:$a); };

def Unknown : D_Op<"unknown"> {
  let arguments = (ins Nowhere:$a);
  let assemblyFormat = "$a attr-dict";
}
def NoLet : D_Op<"no_let"> {
  arguments = (ins I32:$a);
  let assemblyFormat = "$a attr-dict";
}
class Broken_Op<string name> : D_Op<name> { let sumary = "x"; }
def OfBrokenClass : Broken_Op<"of_broken_class"> { let assemblyFormat = "$a"; }
def BrokenType : Type<1, "x">;
def OfBrokenType : D_Op<"of_broken_type"> { let arguments = (ins BrokenType:$a); }

def After : D_Op<"after"> { let assemblyFormat = "$b attr-dict"; }
def Linted : D_Op<"linted", [AttrSizedOperandSegments]> { let arguments = (ins I32:$a); }

class Sized_Op<int size> : D_Op<"sized"> {
  assert size, "the size is zero";
  let arguments = !dag(ins, !listsplat(I32, size), !listsplat("a", size));
  let assemblyFormat = "$a attr-dict";
}
def FailsAssertion : Sized_Op<0>;
def Asks : D_Op<"asks"> {
  let assemblyFormat = !if(!exists<Op>("Unknown"), "attr-dict", "$absent");
}
let summary = "one block" in {
  def FailsInBlock : D_Op<"fails_in_block", [Nothing]>;
  def InBlock : D_Op<"in_block"> { let assemblyFormat = "$c attr-dict"; }
}
