// RUN: check
// RUN: check --warn hidden-builder --allow colliding-builder
include "mlir/TestDialect.td"

class Built<dag parameters, code body = "", dag gives = (outs I32)>
    : T_Op<(ins Variadic<I32>:$items, I32Attr:$size), gives> {
  let opName = NAME;
  let builders = [OpBuilder<parameters, body>];
}

def stored : Built<(ins "::mlir::ValueRange":$items, "::mlir::IntegerAttr":$size)>;
def plain : Built<(ins "::mlir::ValueRange":$items, "uint32_t":$size, CArg<"int", "0">:$more), "work();">;
def respelled : Built<(ins "ValueRange":$items, "ArrayRef<NamedAttribute>":$attributes)>;
def typed : Built<(ins "Type":$type, "ValueRange":$items, "uint32_t":$size), "", (outs AnyType)>;
def no_results : Built<(ins "mlir::ValueRange":$items, "mlir::IntegerAttr":$size), "", (outs)>;

def fine_replaced : Built<(ins "::mlir::ValueRange":$items, "uint32_t":$size), "", (outs)>;
def fine_other : Built<(ins "::mlir::ValueRange":$items, "uint32_t":$size, "int":$more)>;
def fine_unknown : Built<(ins "::mlir::ValueRange":$items, "uint32_t":$size), "", (outs AnyType)>;
let skipDefaultBuilders = true in
def fine_skipped : Built<(ins "::mlir::ValueRange":$items, "uint32_t":$size)>;
