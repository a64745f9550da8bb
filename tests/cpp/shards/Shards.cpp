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

static void fryAgain(mlir::ModuleOp module) {
  module.walk([](cafe::FryOp op) {
    cafe::FryOp::Adaptor adaptor(op);
    llvm::outs() << op.getHeat() << " " << op.getMinutes() << " " << adaptor.getTurnsAttr() << " "
                 << adaptor.getCrisp() << succeeded(adaptor.verify(op.getLoc())) << "\n";
    mlir::OpBuilder builder(op);
    CREATE_AT(cafe::FryOp, builder, op.getLoc(), op.getType(), 200, op.getOilAttr(), op.getCrisp());
    op.setCrisp(!op.getCrisp());
    op.setTurns(3);
    showRemoved(op.removeOilAttr());
  });
}

void registerTest(mlir::DialectRegistry &registry) {
  registry.insert<cafe::CafeDialect>();
  registerProbe("fry-again", fryAgain);
}
