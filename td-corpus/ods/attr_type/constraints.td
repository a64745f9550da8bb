// A constraint that names a function gets one.
// RUN: tblgen -I. -gen-type-constraint-decls
// RUN: tblgen -I. -gen-type-constraint-defs | grep bool
// RUN: tblgen -I. -gen-attr-constraint-decls
// RUN: tblgen -I. -gen-attr-constraint-defs | grep bool
include "mlir/IR/OpBase.td"

def Small : Type<Or<[I1.predicate, I32.predicate]>> { string cppFunctionName = "isSmall"; }
def Anything : Attr<?> { string cppFunctionName = "isAnything"; }
