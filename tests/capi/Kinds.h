// The classes of Kinds.td.

#pragma once

// LLVM hashes no floats, and finds only the overloads that precede its own header.
namespace llvm {
class hash_code;
hash_code hash_value(double value);
} // namespace llvm

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include "KindsDialect.h.inc"
#include "KindsEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "KindsAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "KindsTypes.h.inc"
