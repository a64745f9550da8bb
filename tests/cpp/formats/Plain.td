// Attributes that are not stored as properties. The definitions share a C++ file with Formats.td's.
include "Base.td"

def Plain_StoreOp : Formatted<Plain_Dialect, "store",
  (ins I32Attr:$count, VariadicOfVariadic<I32, "sizes">:$groups,
       DenseI32ArrayAttr:$sizes, UnitAttr:$fast, OptionalAttr<Size>:$size, OptionalAttr<I32Attr>:$twice),
  (outs), [], [{
  $count $groups (`fast` $fast^)? ($size^)? (`twice` custom<Doubled>($twice)^)? attr-dict
}]>;

#ifdef SINCE_20
// With no properties, `prop-dict` stands for nothing.
def Plain_BareOp : Formatted<Plain_Dialect, "bare", (ins I32Attr:$count), (outs), [],
                             "$count prop-dict attr-dict">;
#endif

// One property makes properties of the attributes too.
def Plain_MixedOp : Formatted<Plain_Dialect, "mixed", (ins I32Attr:$count, Count:$row), (outs), [],
                              "$count prop-dict attr-dict">;
