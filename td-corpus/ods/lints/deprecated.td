// RUN: check
// The uses are those that mlir-tblgen 22 reports.
include "mlir/TestDialect.td"

def Weighed : NativeOpTrait<"Weighed">, Deprecated<"use Counted">;
def Coin : Type<Always>, Deprecated<[{
  use Note,
  or Card
}]>;
class Sized<int n> : Type<Always>, Deprecated<""> { int size = n; }
class Holder { Type held = Coin; }

def in_list : T_Op<(ins), (outs), [Weighed]>;
def said_once : T_Op<(ins Coin:$a, Coin:$b), (outs Coin)>;
def wrapped : T_Op<(ins Arg<Variadic<Coin>>:$a), (outs)>;
def parent : T_Op<(ins Sized<1>:$a), (outs)>;
def Goods : TraitList<[Weighed]>;
def inherited : Holder;
def as_operator { list<list<dag>> nested = [[(ins (Coin 1))]]; }

def fine_through_named : T_Op<(ins), (outs), [Goods]>;
def FineUnused : Sized<2>;
def FineRevived : Sized<3> { let odsDeprecated = ?; }
def fine_revived : T_Op<(ins FineRevived:$a), (outs)>;
def : Holder;
