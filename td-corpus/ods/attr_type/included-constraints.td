// The constraints of an included file get no function, so that each is defined once.
// RUN: tblgen -I. -Iattr_type -gen-type-constraint-defs | grep bool
include "constraints.td"

def Large : Type<Neg<Small.predicate>> { string cppFunctionName = "isLarge"; }
