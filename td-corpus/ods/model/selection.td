// Finding and filtering ops.
// RUN: ops shop.td shop.td
// RUN: ops --dialect till
// RUN: ops --dialect till --dialect shop --can-infer
// RUN: ops --trait Pure --trait IsCommutative
// RUN: ops --trait AlwaysSpeculatable
// RUN: ops --trait Shop_Priced
// RUN: ops --trait TypesMatchWith
// RUN: ops --trait Terminator
// RUN: ops --trait Comutative
// RUN: ops --dialect shoop
// RUN: eval --op shop.cuont
// RUN: eval --op count
// RUN: eval --op Shop_Unit
include "shop.td"

def Till_Dialect : Dialect { let name = "till"; }
def Till_CountOp : Op<Till_Dialect, "count", [Shop_Priced]> { let results = (outs I64); }
