include parts
//~ 1: error: expected a file name in quotes after `include`
include "parts\wrong.inc"
//~ 9: error: invalid escape in the file name
//~ 9: help: separate folders with `/`
include "parts/brokn.inc"
//~ 9: error: cannot find the include `parts/brokn.inc`
//~ 9: help: did you mean `parts/broken.inc`?
//~ 9: help: searched in: .
//~ 9: help: pass the folder that holds it with `-I`
include "mlir/IR/OpBase.td"
//~ 9: error: cannot find the include `mlir/IR/OpBase.td`
//~ 9: help: searched in: .
//~ 9: help: MLIR's .td files are not part of tdr. Pass `mlir/include` with `-I`, from any LLVM checkout or as `tdr fetch 22` prints it
// With text missing, unknown names are not worth reporting.
def A : FromTheMissingFile;
