// A warning for each function that another dialect in the module pushes from its name, and none
// for `east.return`, whose function has the same name in any module.
// RUN: gen julia --module-name Both | grep function
// RUN: gen julia --module-name Both --dialect west | grep function
include "mlir/IR/OpBase.td"

def East : Dialect { let name = "east"; }
def West : Dialect { let name = "west"; }

def East_ReturnOp : Op<East, "return">;
def East_SailOp : Op<East, "sail">;
def East_TurnOp : Op<East, "turn.left">;
def West_ReturnOp : Op<West, "return">;
def West_RowOp : Op<West, "row">;
def West_SailOp : Op<West, "sail">;
def West_TurnOp : Op<West, "turn_left">;
