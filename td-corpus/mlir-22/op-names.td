// Names that leave an op without a C++ class. The generators refuse what `check` reports.
// RUN: check
// RUN: tblgen -gen-op-decls -op-include-regex=digit|load
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class With<string name, dag args = (ins), list<Trait> traits = []> : Op<D, name, traits> {
  let arguments = args;
}

def : With<"anonymous">;
def D_1x : With<"digit">;
def D_delete : With<"keyword">;
def D_Op : With<"base">;
def D_Load : With<"load">;
def D_LoadAdaptor : With<"load_adaptor">;
def E_Load : With<"load_again">;
def D_Lost : With<"lost"> { let cppNamespace = "my-ops"; }

def D_Spaced : With<"spaced", !dag(ins, [I32], ["a b"])>;
def D_Hook : With<"hook", (ins I32:$interface_map)>;
def D_Suffix : With<"suffix", (ins I32Attr:$a, I32:$a_attr, I32:$b, I32:$b_mutable)>;
def D_Fields : With<"fields", (ins I32Attr:$class, I32Prop:$new, I32Attr:$a, I32Attr:$aTy,
                                   I32Attr:$getA, I32Prop:$int32_t)>;
def D_Sizes : With<"sizes", (ins Variadic<I32>:$a, Variadic<I32>:$b,
                                 DenseI32ArrayAttr:$operandSegmentSizes),
                   [AttrSizedOperandSegments]>;
def D_Built : With<"built"> {
  let builders = [OpBuilder<(ins "int":$odsState, "int":$for, "int":$a, "int":$a, "":$b)>];
}
