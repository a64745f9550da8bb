// `check` reports faulty assembly formats, which do not stop `ops`.
// RUN: check
// RUN: ops
include "mlir/TestDialect.td"
include "mlir/IR/AttrTypeBase.td"

def misspelt : T_Op<(ins I32:$value), (outs)> {
  let assemblyFormat = "$valeu attr-dict";
}

def Crate : TypeDef<T_Dialect, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "int":$width, "int":$height);
  let assemblyFormat = "`<` $width `>`";
}
