// RUN: check
// RUN: check --allow duplicate-op --allow duplicate-class
include "mlir/TestDialect.td"

def getters : T_Op<(ins I32:$row_count, I32Attr:$rowCount), (outs)>;

def T_FirstOp : Op<T_Dialect, "twice">;
def T_SecondOp : Op<T_Dialect, "twice">;
def U_FirstOp : Op<T_Dialect, "once">;
