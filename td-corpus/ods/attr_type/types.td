// The C++ of types, with the formats that mlir-tblgen gets wrong.
// RUN: tblgen -I. -gen-typedef-decls -typedefs-dialect=zoo | grep static
// RUN: tblgen -I. -gen-typedef-defs -typedefs-dialect=zoo | grep MLIR_DEFINE
include "mlir/IR/AttrTypeBase.td"

def Zoo_Dialect : Dialect { let name = "zoo"; }
def Farm_Dialect : Dialect { let name = "farm"; }
def Barn : TypeDef<Farm_Dialect, "Barn"> { let mnemonic = "barn"; }

// What follows `custom` is parsed if `custom` finds something, and the other branch if not.
def Cage : TypeDef<Zoo_Dialect, "Cage"> {
  let mnemonic = "cage";
  let parameters = (ins OptionalParameter<"int">:$bars);
  let assemblyFormat = "`<` (custom<Bars>($bars)^ `bars`) : (`open`)? `>`";
  let storageNamespace = "";
}

// An absent `width` has its default when `ref` and the default of `depth` read it.
def Pond : TypeDef<Zoo_Dialect, "Pond"> {
  let mnemonic = "pond";
  let parameters = (ins DefaultValuedParameter<"int", "1 | 2">:$width,
                        DefaultValuedParameter<"int", "$width">:$depth);
  let assemblyFormat = "`<` (`wide` $width^)? (`:` custom<Depth>($depth, ref($width))^)? `>`";
  let genStorageClass = false;
}
