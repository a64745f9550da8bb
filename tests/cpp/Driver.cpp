#include "Driver.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

namespace mlir {
std::unique_ptr<Pass> createCanonicalizerPass();
std::unique_ptr<Pass> createCSEPass();
} // namespace mlir

namespace {
struct ProbePass : PassWrapper<ProbePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbePass)

  ProbePass(const char *name, void (*probe)(ModuleOp)) : name(name), probe(probe) {}
  StringRef getArgument() const override { return name; }
  void runOnOperation() override { probe(getOperation()); }

  const char *name;
  void (*probe)(ModuleOp);
};
} // namespace

void registerProbe(const char *name, void (*probe)(ModuleOp)) {
  registerPass([=] { return std::make_unique<ProbePass>(name, probe); });
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerTest(registry);
  registerPass([] { return createCanonicalizerPass(); });
  registerPass([] { return createCSEPass(); });
  return asMainReturnCode(MlirOptMain(argc, argv, "A test dialect\n", registry));
}
