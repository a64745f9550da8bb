// MLIR's headers define `errno` and `NULL`. A parameter can be renamed; a field or an enumerator cannot.
// RUN: check
// RUN: gen op-decls --only operand | grep errno
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }
def OperandOp : Op<D, "operand"> { let arguments = (ins I32:$errno); }
def AttributeOp : Op<D, "attribute"> { let arguments = (ins I32Attr:$errno); }
def Kind : I32Enum<"Kind", "", [I32EnumCase<"NULL", 0>]>;
