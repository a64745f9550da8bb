// `Pure` and its parts, of the miniature ODS base.
#ifndef MINI_SIDE_EFFECT_INTERFACES
#define MINI_SIDE_EFFECT_INTERFACES

include "mlir/IR/OpBase.td"

// Without this macro, `NoMemoryEffect` is a plain interface, and a test may define its own effects.
#ifdef MEMORY_EFFECTS
class OfMemory { string baseEffectName = "::mlir::MemoryEffects::Effect"; }
class SideEffect<string kind> : OpVariableDecorator, OfMemory {
  string effect = "::mlir::MemoryEffects::" # kind;
  string resource = "::mlir::SideEffects::DefaultResource";
  string interfaceTrait = "::mlir::MemoryEffectOpInterface";
}
def MemWrite : SideEffect<"Write">;
class SideEffectsTraitBase : OfMemory { list<SideEffect> effects = []; }
#endif

let cppNamespace = "::mlir" in {
  def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable">;
#ifdef MEMORY_EFFECTS
  def NoMemoryEffect : OpInterface<"MemoryEffectOpInterface">, SideEffectsTraitBase;
#else
  def NoMemoryEffect : OpInterface<"MemoryEffectOpInterface">;
#endif
}
def AlwaysSpeculatableImplTrait : NativeOpTrait<"AlwaysSpeculatableImplTrait">;

def AlwaysSpeculatable : TraitList<[ConditionallySpeculatable, AlwaysSpeculatableImplTrait]>;
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
