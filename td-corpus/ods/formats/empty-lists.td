// Faults that need an empty list are reported only on request.
// RUN: check
// RUN: check --deny format-round-trip
// RUN: check --deny format-round-trip --allow format-empty-list
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Shop : Dialect { let name = "shop"; }
class O<dag takes, string format, list<Trait> traits = []> : Op<Shop, NAME, traits> {
  let arguments = takes;
  let assemblyFormat = format;
}

def wrap : O<(ins Variadic<AnyType>:$items), "$items attr-dict `:` type($items)">;

// These are meant to be without their operands at times.
def yield : O<(ins Variadic<AnyType>:$items), "attr-dict $items `:` type($items)", [Terminator]>;
def bag : O<(ins Variadic<I32>:$items), "($items^)? attr-dict">;
def tip : O<(ins Optional<I32>:$sum), "$sum attr-dict">;

class T<list<Trait> traits = []> : TypeDef<Shop, NAME, traits> {
  let mnemonic = NAME;
  let typeName = "shop." # NAME;
  let parameters = (ins "::llvm::SmallVector<int>":$sizes);
  let assemblyFormat = "`<` $sizes `>`";
}

def box : T;
// Their verifiers may refuse the empty list.
def crate : T<[PredTrait<"it has a size", CPred<"!$sizes.empty()">>]>;
def chest : T {
  let parameters = (ins Type<CPred<"!$_self.empty()">, "sizes", "::llvm::SmallVector<int>">:$sizes);
}
