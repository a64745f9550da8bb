// RUN: check
include "mlir/TestDialect.td"

def constant_operand : T_Op<(ins I32), (outs I32), [ConstantLike]>;
def constant_nothing : T_Op<(ins), (outs), [ConstantLike]>;
def constant_many : T_Op<(ins), (outs Variadic<I32>), [ConstantLike]>;
def fine_constant : T_Op<(ins I32Attr:$value), (outs I32), [ConstantLike]>;

defvar two = (ins Optional<I32>:$a, Variadic<I32>:$b);
def unsized : T_Op<two, (outs Variadic<I32>, Variadic<I32>)>;
def both : T_Op<two, (outs), [AttrSizedOperandSegments, SameVariadicOperandSize]>;
def needless : T_Op<(ins), (outs Variadic<I32>), [AttrSizedResultSegments]>;
def fine_sized : T_Op<two, (outs Variadic<I32>, Variadic<I32>),
                      [AttrSizedOperandSegments, SameVariadicResultSize]>;

def Base : OpInterface<"Base"> { let methods = [InterfaceMethod<"", "int", "getDepth">]; }
def Derived : OpInterface<"Derived", [Base]> { let methods = [InterfaceMethod<"", "int", "getWidth">]; }
def methods : T_Op<(ins), (outs),
  [DeclareOpInterfaceMethods<Derived, ["getWidth", "getWidht", "getDepth", "other"]>]>;
