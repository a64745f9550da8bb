// What an op asks of its methods that they cannot do. The generators refuse what `check` reports.
// RUN: check
// RUN: gen op-defs
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class With<string name, dag args = (ins), list<Trait> traits = []> : Op<D, name, traits> {
  let arguments = args;
}

def D_Effects : With<"effects", (ins Arg<I32, "", [MemRead]>:$a),
                     [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
def D_Resource : With<"resource", (ins), [MemoryEffects<[MemRead<Resource<?>>]>]>;
def D_Groups : With<"groups", (ins VariadicOfVariadic<I32, "sizes">:$a, StrAttr:$sizes)>;
def D_Property : With<"property", (ins Property<?>:$a)>;
def D_Stranger : With<"stranger", (ins I32:$a), [PredOpTrait<"holds", CPred<"$a == $b">>]>;
def D_Twins : With<"twins"> {
  let builders = [OpBuilder<(ins "Block *":$a)>, OpBuilder<(ins "Block*":$a)>,
    OpBuilder<(ins "int":$a, CArg<"int", "1">:$b)>, OpBuilder<(ins "int":$a)>];
}
