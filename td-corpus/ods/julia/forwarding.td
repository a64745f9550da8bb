// Ops and enums named like a type that is in scope in Julia, or like an import of MLIR.jl's
// version-less modules. The names that they gain displace no other.
// RUN: gen julia --enums
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }

let cppNamespace = "::shop" in {
  def Rounding : I32EnumAttr<"RoundingMode", "", [I32EnumAttrCase<"Up", 1>]>;
  def Kind : I32EnumAttr<"Set", "", [I32EnumAttrCase<"Tea", 2>]>;
}

def Shop_PairOp : Op<Shop_Dialect, "Pair">;
def Shop_SetOp : Op<Shop_Dialect, "Set">;
def Shop_VersionOp : Op<Shop_Dialect, "v19">;
