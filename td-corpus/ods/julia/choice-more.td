// A second input for choice.td, and the flags of MLIR.jl's and Reactant.jl's builds.
// RUN: tblgen --generator=emit-op-table-defs --disable-module-wrap --dialect-name=east -I . --only fly
// RUN: tblgen --generator=jl-op-defs --disable-module-wrap=0 -I. --only fly --explain-missing
// RUN: tblgen --generator=emit-op-table-defs --external --dialect-name Sky -I. --only fly
include "julia/choice.td"

def East_FlyOp : Op<East, "fly">;
