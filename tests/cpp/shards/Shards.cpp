#include "Driver.h"

#include "Dialect.h.inc"
#define GET_OP_CLASSES
#include "Kitchen.h.inc"
#define GET_OP_CLASSES
#include "Bar.h.inc"

#include "Dialect.cpp.inc"
#define GET_OP_DEFS_0
#include "Kitchen.cpp.inc"
#define GET_OP_DEFS_1
#include "Kitchen.cpp.inc"
#define GET_OP_CLASSES
#include "Bar.cpp.inc"

void cafe::CafeDialect::initialize() {
  registerCafeDialectOperations(this);
  addOperations<
#define GET_OP_LIST
#include "Bar.cpp.inc"
      >();
}

void registerTest(mlir::DialectRegistry &registry) { registry.insert<cafe::CafeDialect>(); }
