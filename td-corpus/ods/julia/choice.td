// Which dialect and which ops make up the module. `west` has an op of the same name as `east`.
// RUN: gen julia --no-module
// RUN: gen julia --dialect north
// RUN: gen julia --dialect west --skip sail
// RUN: gen julia --dialect west --skip .
// RUN: gen julia --only ^east --external --flavor reactant
// RUN: gen julia --module-name Both --skip row
// RUN: gen julia --module-name two-words
// RUN: gen julia --dialect east julia/choice-more.td
include "mlir/IR/OpBase.td"

def East : Dialect { let name = "east"; }
def West : Dialect { let name = "west"; }
def Idle : Dialect { let name = "idle"; }

def East_SailOp : Op<East, "sail">;
def West_SailOp : Op<West, "sail">;
def West_RowOp : Op<West, "row">;
