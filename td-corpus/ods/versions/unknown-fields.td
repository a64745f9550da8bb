// Fields that tdr does not know do no harm until a def sets one.
// RUN: check
// RUN: gen op-decls | grep class D
// RUN: check -D OF_OP -D OF_CLASS -D OF_DIALECT -D BY_ARGUMENT
// A generator refuses only what could affect it.
// RUN: gen op-decls -D OF_OP
// RUN: ops --json -D OF_DIALECT
// RUN: gen julia -D BY_ARGUMENT
// RUN: gen dialect-decls --dialect d -D OF_OP | grep class D
// RUN: gen dialect-decls --dialect d -D OF_DIALECT | grep class D
// RUN: gen dialect-decls --dialect e -D OF_DIALECT
// RUN: gen op-decls -D OF_OP --ods-version 24 | grep class D
include "versions/mlir/IR/DialectBase.td"

def D : Dialect { let name = "d"; }
def E : Dialect {
  let name = "e";
#ifdef OF_DIALECT
  let isSealed = 1;
  let banner = "mine";
#endif
}

def DullOp : Op<D, "dull"> {
  let hasShinyHook = 0;
  let arguments = (ins TypeConstraint<>:$narrow);
}

#ifdef OF_OP
def ShinyOp : Op<D, "shiny"> { let hasShinyHook = 1; }
#endif

#ifdef OF_CLASS
class Polished<string name> : Op<D, name> { let hasShinyHook = 1; }
def SpoonOp : Polished<"spoon">;
def ForkOp : Polished<"fork">;
#endif

#ifdef BY_ARGUMENT
def BroadOp : Op<D, "broad"> { let arguments = (ins TypeConstraint<4>:$lanes); }
#endif
