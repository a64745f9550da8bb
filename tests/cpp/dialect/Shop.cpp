#include "Driver.h"

#include "ShopDialect.h.inc"
#define GET_OP_CLASSES
#include "ShopOps.h.inc"

#include "ShopDialect.cpp.inc"
#define GET_OP_CLASSES
#include "ShopOps.cpp.inc"

void shop::ShopDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "ShopOps.cpp.inc"
      >();
}

void registerTest(mlir::DialectRegistry &registry) {
  registry.insert<shop::ShopDialect>();
  registerProbe("hours", [](mlir::ModuleOp module) {
    module.walk([](shop::OpenOp op) { llvm::outs() << op.getHour() << "\n"; });
  });
}
