// `Pure` and its parts, of the miniature ODS base.
#ifndef MINI_SIDE_EFFECT_INTERFACES
#define MINI_SIDE_EFFECT_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable">;
  def NoMemoryEffect : OpInterface<"MemoryEffectOpInterface">;
}
def AlwaysSpeculatableImplTrait : NativeOpTrait<"AlwaysSpeculatableImplTrait">;

def AlwaysSpeculatable : TraitList<[ConditionallySpeculatable, AlwaysSpeculatableImplTrait]>;
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
