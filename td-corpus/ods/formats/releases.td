// What only some releases refuse.
// RUN: check --ods-version 19 --allow format-round-trip
// RUN: check --ods-version 22 --allow format-round-trip
// RUN: check --ods-version 23 --allow format-round-trip
// RUN: check --ods-version 24 --allow format-round-trip
include "mlir/TestFormats.td"

def Minus : Formatted<(ins), "`-` attr-dict">;
def BareProperty : Formatted<(ins Property<"int">:$a), "$a attr-dict">;
def Unguarded : Formatted<(ins OptionalAttr<I32Attr>:$a), "$a attr-dict">;
def LeftToAttrDict : Formatted<(ins I32Attr:$a, Property<"int">:$b), "attr-dict">;
def LeftToPropDict : Formatted<(ins I32Attr:$a, Property<"int">:$b), "prop-dict attr-dict">;
