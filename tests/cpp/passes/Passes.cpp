#include "Driver.h"

#include "mlir/CAPI/Pass.h"

using namespace mlir;
using llvm::outs;

namespace town {
struct DepotDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DepotDialect)
  DepotDialect(MLIRContext *context) : Dialect("depot", context, TypeID::get<DepotDialect>()) {}
  static StringRef getDialectNamespace() { return "depot"; }
};

std::unique_ptr<Pass> makeReprice();

#define GEN_PASS_DECL
#include "Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "Passes.h.inc"

#define GEN_PASS_DEF_REPRICE
#define GEN_PASS_DEF_STOCKTAKE
#include "Passes.h.inc"

#define GEN_PASS_DEF_SWEEP
#include "Passes.h.inc"

#ifndef SINCE_22
namespace legacy {
#define GEN_PASS_CLASSES
#include "Passes.h.inc"

struct Stocktake : StocktakeBase<Stocktake> {
  Stocktake() { limit = 8; }
  void runOnOperation() override {}
};
} // namespace legacy
#endif

namespace {
struct Stocktake : impl::StocktakeBase<Stocktake> {
  using Base::Base;
  void runOnOperation() override {
    outs() << limit << " " << clerk << " " << aisles.size() << " " << counted.getName() << " "
           << counted.getDesc() << " " << !getContext().getLoadedDialect("depot") << "\n";
  }
};

struct Sweep : impl::SweepBase<Sweep> {
  void runOnOperation() override { outs() << "sweep " << getOperation()->getName() << "\n"; }
};

struct Reprice : impl::RepriceBase<Reprice> {
  using Base::Base;
  void runOnOperation() override { outs() << getOperation().getName() << " by " << by << "\n"; }
};
} // namespace

std::unique_ptr<Pass> makeReprice() { return std::make_unique<Reprice>(RepriceOptions{2}); }
} // namespace town

using namespace town;

#include "Passes.capi.h.inc"

#include "Passes.capi.cpp.inc"

static void describe(std::unique_ptr<Pass> pass) {
  outs() << pass->getName() << " " << pass->getArgument() << " [" << pass->getDescription() << "] "
         << isa<Stocktake>(*pass) << " ";
  OpPassManager original;
  original.addPass(std::move(pass));
  OpPassManager(original).printAsTextualPipeline(outs());
  outs() << "\n";
}

void registerTest(DialectRegistry &) {
  mlirRegisterShopPasses();
  registerSweepPass();
  registerProbe("describe", [](ModuleOp) {
    describe(createStocktake());
    describe(createStocktake({5, "Ada", {1, 2}}));
#ifndef SINCE_20
    StocktakeOptions options;
    unsigned aisles[] = {3, 4};
    options.aisles = ArrayRef<unsigned>(aisles);
    describe(createStocktake(options));
#endif
#ifndef SINCE_22
    describe(std::make_unique<legacy::Stocktake>());
#endif
    describe(createSweep());
    describe(std::unique_ptr<Pass>(unwrap(mlirCreateShopReprice())));
    outs() << Stocktake::getPassName() << " " << Stocktake::getArgumentName() << "\n";
  });
}
