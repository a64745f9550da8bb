// Ill-formed builders.
// RUN: check
include "mlir/TestDialect.td"

def none_left : T_Op<(ins), (outs)> {
  let skipDefaultBuilders = true;
}
def three : T_Op<(ins), (outs)> {
  let builders = [
    OpBuilder<(outs "int":$a)>,
    OpBuilder<(ins I32:$a)>,
    OpBuilder<(ins CArg<"int", "0">:$a, "int":$b)>
  ];
}
