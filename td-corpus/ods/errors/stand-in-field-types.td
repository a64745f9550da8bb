// A def that stands in for a parameter or a `CArg` has the types of that class.
// RUN: check
include "mlir/TestDialect.td"
include "mlir/IR/AttrTypeBase.td"

def Count { string cppType = "int"; string type = "int"; int defaultValue = 5; }
def Box : TypeDef<T_Dialect, "Box"> { let typeName = "t.box"; let parameters = (ins Count:$count); }
def T_FillOp : Op<T_Dialect, "fill"> { let builders = [OpBuilder<(ins Count:$count)>]; }
