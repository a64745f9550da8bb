// Where MLIR has the token traits, a token implies them.
// RUN: eval --op t.pass -D WITH_TRAITS | grep Token
// RUN: ops --trait TokenProducerTrait -D WITH_TRAITS
// RUN: eval --op t.pass | grep Trait
// RUN: eval --op t.pass --ods-version 23 | grep Trait
include "mlir/TestDialect.td"

#ifdef WITH_TRAITS
def TokenProducerTrait : NativeOpTrait<"TokenProducerTrait">;
#endif
def Ticket : Type<Always, "token", "::mlir::TokenType">;

def pass : T_Op<(ins I32:$count, Variadic<Ticket>:$after), (outs Ticket:$done)>;
def wait : T_Op<(ins Ticket), (outs)>;
