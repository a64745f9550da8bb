// Two dialects that each have a `SizeAttr`. -DZOO chooses the dialect, and another macro the kind of attribute.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

#ifdef ZOO
def The_Dialect : Dialect { let name = "zoo"; }
#else
def The_Dialect : Dialect { let name = "shop"; }
#endif

#ifdef WRAPPED
def SizeAttrCases : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"large", 1>]> {
  let genSpecializedAttr = 0;
}
def SizeAttr : EnumAttr<The_Dialect, SizeAttrCases, "size"> { let assemblyFormat = "`<` $value `>`"; }
#endif
#ifdef NARROW
def SizeAttr : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"large", 1>]>;
#endif
#ifdef WIDE
def SizeAttr : I64EnumAttr<"Size", "size", [I64EnumAttrCase<"large", 1>]>;
#endif
#ifdef NUMBER
def SizeAttr : ConfinedAttr<I16Attr, [IntPositive]>;
#endif
#ifdef CUSTOM
def SizeAttr : AttrDef<The_Dialect, "Size"> { let mnemonic = "size"; }
#endif

def MaybeSize : OptionalAttr<SizeAttr>;
def OrderOp : Op<The_Dialect, "order"> { let arguments = (ins SizeAttr:$size, MaybeSize:$extra); }
