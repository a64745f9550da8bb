// An error points into the string, however that is written.
// RUN: check
include "mlir/TestFormats.td"

def code : T_Op<(ins), (outs)> {
  let assemblyFormat = [{
    `first` `line`
    `second` $nothing attr-dict
  }];
}
def escapes : T_Op<(ins), (outs)> {
  let assemblyFormat = "`\\n` custom<Mine>(\"é\") $nothing";
}
def pasted : T_Op<(ins), (outs)> {
  let assemblyFormat = "`a` "  // a "comment"; with traps
                       "`b` " # "`c` $nothing";
}
defvar ending = "$nothing attr-dict";
def through_variable : T_Op<(ins), (outs)> {
  let assemblyFormat = "`a` " # ending;
}
