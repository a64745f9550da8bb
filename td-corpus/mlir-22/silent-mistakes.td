// RUN: check
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop : Dialect { let name = "shop"; }
class Shop_Op<dag takes, dag gives, list<Trait> traits = []> : Op<Shop, NAME, traits> {
  let arguments = takes;
  let results = gives;
}

def signs_in_list : Shop_Op<(ins I32:$old), (outs I32:$fresh), [AllTypesMatch<["$old", "$fresh"]>]>;
def sign_in_pair : Shop_Op<(ins I32:$old), (outs I32:$fresh), [TypesMatchWith<"", "old", "$fresh", "$_self">]>;
def no_underscore : Shop_Op<(ins Type<CPred<"$self.isIndex()">>:$item), (outs)>;
def fine_neighbour : Shop_Op<(ins I32:$item, ConfinedAttr<I32Attr, [AttrConstraint<CPred<"$item">>]>:$count), (outs)>;

def pure_write : Shop_Op<(ins), (outs), [Pure, MemoryEffects<[MemWrite]>]>;
def pure_read : Shop_Op<(ins Arg<AnyMemRef, "", [MemRead]>:$shelf), (outs), [NoMemoryEffect]>;
def fine_two_lists : Shop_Op<(ins), (outs), [MemoryEffects<[MemRead]>, MemoryEffects<[MemWrite]>]>;

def nameless : Shop_Op<(ins), (outs), [Symbol]>;
def fine_named : Shop_Op<(ins SymbolNameAttr:$sym_name), (outs), [Symbol]>;
def fine_by_hand : Shop_Op<(ins), (outs), [Symbol]> { let hasCustomAssemblyFormat = 1; }
def no_table : Shop_Op<(ins), (outs), [SymbolTable]>;
def no_result : Shop_Op<(ins I32), (outs), [SameOperandsAndResultShape]>;
def no_operand : Shop_Op<(ins), (outs I32), [SameOperandsElementType]>;
