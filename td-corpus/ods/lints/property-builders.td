// RUN: check --warn hidden-builder --ods-version 19
// RUN: check --warn hidden-builder --ods-version 22
// Generated builders take properties only in later releases.
include "mlir/TestDialect.td"

def Flags : Property<"int">;
def flagged : T_Op<(ins I32:$value, Flags:$flags), (outs I32)> {
  let opName = "flagged";
  let builders = [OpBuilder<(ins "::mlir::Value":$value, "int":$flags)>];
}
