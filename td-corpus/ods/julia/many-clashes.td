// Names that are all spelled alike gain numbers once they have eight underscores.
// RUN: gen julia | grep function
include "mlir/IR/OpBase.td"

def Clash_Dialect : Dialect { let name = "clash"; }

foreach i = 0...11 in
  def Clash_Op#i : Op<Clash_Dialect, "a" # !substr("+-*/%&|^<>=~", i, 1) # "b">;
def Clash_NumberedOp : Op<Clash_Dialect, "a_b_10">;
