// Ops that are well-formed, but cannot be C++ classes.
// RUN: check
// RUN: tblgen -I. -gen-op-decls -op-include-regex=Getter|Size
// RUN: tblgen -I. -gen-op-defs -op-include-regex=TwinBuilders
// RUN: tblgen -I. -gen-op-defs -op-include-regex=TypeOfProperty
include "mlir/TestDialect.td"

def HiddenGetters : T_Op<(ins I32:$operands, I32:$type, I32Attr:$attributes), (outs)>;
def HarmlessGetters : T_Op<(ins Variadic<I32>:$operands), (outs I32:$type)>;
def TwinGetters : T_Op<(ins I32:$upper_bound, I32:$upperBound), (outs)>;
def NoSizes : T_Op<(ins Variadic<I32>:$a, Variadic<I32>:$b), (outs)>;
def NeedlessSizes : T_Op<(ins Variadic<I32>:$a), (outs), [AttrSizedOperandSegments]>;

def TwinBuilders : T_Op<(ins), (outs)> {
  let builders = [OpBuilder<(ins "int":$a)>,
                  OpBuilder<(ins "int":$b)>];
}

def TypeOfProperty : T_Op<(ins Property<"int">:$count), (outs AnyType:$out),
                          [AllTypesMatch<["count", "out"]>]>;
