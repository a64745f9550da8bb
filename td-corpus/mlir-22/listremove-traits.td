// Right: accepted; the op has both traits.
// RUN: eval --op EACH
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

def Shop_MixOp : Op<Shop_Dialect, "mix", !listremove([Commutative, IsolatedFromAbove], [Pure])>;
