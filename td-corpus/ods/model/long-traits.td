// RUN: eval --op t.long
// Nothing is cut short, and a list without a name is written once.
include "mlir/TestDialect.td"

defvar words = !interleave(!foreach(n, !range(30), "word" # n), " ");
def long : T_Op<(ins Type<Always, words>:$in), (outs),
                [PredOpTrait<words, Always>, TraitList<[NativeOpTrait<"A">, NativeOpTrait<"B">]>]>;
