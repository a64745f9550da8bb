// Predicates that give no C++ condition.
// RUN: check
include "mlir/TestDialect.td"

def Blank : Pred;
def blank : T_Op<(ins Type<Neg<Blank>>), (outs)>;

def Deep0 : CPred<"true">;
foreach i = 1...300 in
  def Deep # i : Neg<!cast<Pred>("Deep" # !sub(i, 1))>;
def too_deep : T_Op<(ins Type<Deep300>), (outs)>;

defvar tenfold = !interleave(!listsplat("$_self", 10), " ");
def Long0 : Isa<"X">;
foreach i = 1...12 in
  def Long # i : SubstLeaves<"$_self", tenfold, !cast<Pred>("Long" # !sub(i, 1))>;
def overlong : T_Op<(ins Type<Long12>), (outs)>;
