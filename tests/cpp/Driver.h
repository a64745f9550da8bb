// What every test program includes. It is precompiled once for all of them.
#ifndef TDR_TESTS_DRIVER_H
#define TDR_TESTS_DRIVER_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DerivedAttributeOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

/// `Op::create(builder, ...)`, also where ops have no such method.
#ifdef SINCE_21
#define CREATE_AT(Op, builder, location, ...) Op::create(builder, location, __VA_ARGS__)
#define CREATE(Op, builder, ...) Op::create(builder, __VA_ARGS__)
#else
#define CREATE_AT(Op, builder, location, ...)                                                      \
  [&] {                                                                                            \
    mlir::OperationState state(location, Op::getOperationName());                                  \
    Op::build(builder, state, __VA_ARGS__);                                                        \
    return Op(static_cast<mlir::OpBuilder &>(builder).create(state));                              \
  }()
#define CREATE(Op, builder, ...) CREATE_AT(Op, builder, builder.getLoc(), __VA_ARGS__)
#endif

/// Prints what a `remove...Attr` method returned. Before 21, mlir-tblgen's always return null.
inline void showRemoved([[maybe_unused]] mlir::Attribute removed) {
#ifdef SINCE_21
  llvm::outs() << removed << "\n";
#endif
}

/// Each folder defines this to register its dialects, passes and probes.
void registerTest(mlir::DialectRegistry &registry);

/// Adds the flag `-NAME`, which calls `probe` on the input. A probe uses the generated C++
/// directly, and prints what it sees to `llvm::outs()` or changes the module.
void registerProbe(const char *name, void (*probe)(mlir::ModuleOp));

#endif
