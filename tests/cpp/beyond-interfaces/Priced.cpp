#include "Driver.h"

#include "Priced.h.inc"

#include "Priced.cpp.inc"

using namespace mlir;
using shop::Priced;

namespace {
struct Sale : Priced::ExternalModel<Sale, ModuleOp> {
  int price(Operation *) const { return 10; }
  int price(Operation *, int count) const { return 9 * count; }
  unsigned regions(Operation *) const { return 1; }
  static int tax() { return 20; }
  static int tax(int net) { return net / 5; }
};
struct Usual : Priced::ExternalModel<Usual, UnrealizedConversionCastOp> {
  unsigned regions(Operation *) const { return 0; }
};
} // namespace

void registerTest(DialectRegistry &) {
  registerProbe("prices", [](ModuleOp module) {
    ModuleOp::attachInterface<Sale>(*module.getContext());
    UnrealizedConversionCastOp::attachInterface<Usual>(*module.getContext());
    module->walk([](Priced op) {
      llvm::outs() << "// " << op.price() << " " << op.price(3) << " " << op.tax() << " " << op.tax(35) << " "
                   << op.regions() << op.results() << op.operands() << "\n";
    });
    llvm::outs().flush();
  });
}
