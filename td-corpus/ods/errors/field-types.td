// A field that ODS reads holds a value of another type. An unset one, an empty list, and a field
// of the same name in a def of another kind are fine.
// RUN: check
// RUN: ops
// RUN: gen enum-decls
include "mlir/TestDialect.td"

def Numbered : TypeConstraint<CPred<"true">, "any", "T"> { int builderCall = 3; }
def Dependent : Trait { list<string> dependentTraits = ["Pure"]; }
def Described : Constraint<CPred<"true">, "any"> { dag description = (ins); }
def Counted : NativeTrait<"::mlir::OpTrait", "Counted"> { int dependentTraits = 1; }
def counted : T_Op<(ins), (outs), [Counted]>;

def Unset : TypeConstraint<CPred<"true">, "any", "T"> { int builderCall = ?; }
def Empty : Trait { list<string> dependentTraits = []; }
def Unrelated { int summary = 1; string hasFolder = "no"; }
