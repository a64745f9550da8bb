// An error points into the string, however that is written.
// RUN: check
include "mlir/TestFormats.td"

def InCode : T_Op<(ins), (outs)> {
  let assemblyFormat = [{
    `first` `line`
    `second` $nothing attr-dict
  }];
}
def Escapes : T_Op<(ins), (outs)> {
  let assemblyFormat = "`\\n` custom<Mine>(\"é\") $nothing";
}
def Pasted : T_Op<(ins), (outs)> {
  let assemblyFormat = "`a` "  // a "comment"; with traps
                       "`b` " # "`c` $nothing";
}
defvar ending = "$nothing attr-dict";
def ThroughVariable : T_Op<(ins), (outs)> {
  let assemblyFormat = !strconcat("`a` ", ending);
}
