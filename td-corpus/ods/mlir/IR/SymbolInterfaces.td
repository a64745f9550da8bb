// Symbols, of the miniature ODS base.
#ifndef MINI_SYMBOL_INTERFACES
#define MINI_SYMBOL_INTERFACES

include "mlir/IR/OpBase.td"

def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
