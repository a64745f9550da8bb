// RUN: check
// RUN: check --warn missing-infer-include
#define NO_INFER
include "mlir/TestDialect.td"

def tied : T_Op<(ins AnyType:$in), (outs AnyType:$out), [AllTypesMatch<["in", "out"]>]>;
def buildable : T_Op<(ins), (outs I32)>;
def another : T_Op<(ins), (outs I32, I32)>;

def fine_unknown : T_Op<(ins), (outs AnyType)>;
def fine_already : T_Op<(ins TypeAttr:$type), (outs I32), [FirstAttrDerivedResultType]>;
let regions = (region AnyRegion) in
def fine_region : T_Op<(ins), (outs I32)>;
