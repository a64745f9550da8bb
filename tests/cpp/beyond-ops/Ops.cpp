#include "Driver.h"

using Count = int;

#include "Dialect.h.inc"
#include "PlainDialect.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

#include "Dialect.cpp.inc"
#include "PlainDialect.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

using namespace mlir;
using namespace names;

void NDialect::initialize() { addOperations<CustomOp, KeywordOp, ScanOp, TakenOp, TourOp, WeighOp>(); }
void PlainDialect::initialize() { addOperations<LooseOp>(); }

/// Builds each op in the region of the module's first op, from the arguments of its block.
static void build(ModuleOp module) {
  module.getContext()->loadDialect<NDialect, PlainDialect>();
  Block &block = module.getBody()->front().getRegion(0).front();
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), &block);
  Type i32 = b.getI32Type();
  auto v = block.getArguments();
  CREATE(TakenOp, b, i32, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], 1, 2, 3);
  CREATE(CustomOp, b, 100, 20, 3);
#ifndef SINCE_23
  CREATE(LooseOp, b, 4, "five");
  {
    ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) { return success(); });
    LooseOp::Adaptor withoutDictionary(ValueRange{}, DictionaryAttr());
    if (succeeded(withoutDictionary.verify(module.getLoc())))
      llvm::outs() << "an adaptor verifies without its required attributes\n";
  }
#endif
  CREATE(KeywordOp, b, i32, v[0], v[1], v.take_back(2), BlockRange(), 2);
}

void registerTest(DialectRegistry &registry) {
  registry.insert<NDialect, PlainDialect>();
  registerProbe("build", build);
}
