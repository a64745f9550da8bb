// From MLIR 23 on, a token implies a trait.
// RUN: eval --op t.pass --ods-version 23 | grep Token
// RUN: ops --trait TokenProducerTrait --ods-version 23
// RUN: eval --op t.pass | grep Trait
include "mlir/TestDialect.td"

def Ticket : Type<Always, "token", "::mlir::TokenType">;

def pass : T_Op<(ins I32:$count, Variadic<Ticket>:$after), (outs Ticket:$done)>;
def wait : T_Op<(ins Ticket), (outs)>;
