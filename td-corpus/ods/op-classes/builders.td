// Which builders an op gets. tests/cpp_declarations.rs looks at the generated C++.
// RUN: ops
include "mlir/TestDialect.td"

// One attribute keeps no default, or a call without arguments would fit both styles.
def Defaults : T_Op<(ins DefaultValuedAttr<I32Attr, "1">:$a, DefaultValuedAttr<I32Attr, "2">:$b),
                    (outs)>;

// C++ would reject this builder beside the generated one, whose types are qualified.
def Respelled : T_Op<(ins I32:$a), (outs I32)> {
  let builders = [OpBuilder<(ins "Value":$mine), "ownBody($_builder, $_state);">];
}

def OnlyCustom : T_Op<(ins I32:$a), (outs I32)> {
  let skipDefaultBuilders = true;
  let builders = [OpBuilder<(ins CArg<"int", "3">:$count)>];
}
