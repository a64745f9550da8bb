#include "Driver.h"

#include "mlir/Rewrite/PatternApplicator.h"

using llvm::StringRef;

#include "Dialect.h.inc"
#include "Enums.h.inc"
#include "LooseDialect.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#include "LooseDialect.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

using namespace mlir;
using namespace shop;

void ShopDialect::initialize() {
  addOperations<BagOp, BoxOp, CountOp, CustomOp, DropOp, EmptyOp, GroupsOp, KeepOp, KindOp, LabelOp,
                MaybeOp, MixOp, NewOp, NoteOp, OldOp, OneOp, PairOp, PriceOp, ScatterOp, SortOp,
                SpillOp, SplitOp, TagOp, TwoOp, WrapOp>();
}
void LooseDialect::initialize() { addOperations<FromOp, ToOp>(); }

namespace {
IntegerAttr doubled(Builder &builder, IntegerAttr amount) {
  return builder.getI32IntegerAttr(2 * amount.getInt());
}

LogicalResult priceOf(Operation *op, Attribute *price, Value &value) {
  *price = op->getAttr("price");
  value = op->getResult(0);
  return success(bool(*price));
}

Operation *oldWith(OpBuilder &builder, Location place, Attribute count) {
  Type type = builder.getI32Type();
  auto op = builder.create<OldOp>(place, TypeRange(type), ValueRange());
  op.getProperties().setCount(cast<IntegerAttr>(count).getInt());
  return op;
}

#include "Rules.inc"
} // namespace

/// Lists the patterns, and tries them once on each op of the input. Nothing is folded or swept.
static void rewrite(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateWithGenerated(patterns);
  for (auto &pattern : patterns.getNativePatterns()) {
    llvm::outs() << "// " << pattern->getDebugName().rsplit("::").second << ": "
                 << *pattern->getRootKind() << ", benefit " << pattern->getBenefit().getBenefit();
    for (OperationName built : pattern->getGeneratedOps())
      llvm::outs() << ", " << built;
    llvm::outs() << "\n";
  }
  llvm::outs().flush();

  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(module.getContext());
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    rewriter.setInsertionPoint(&op);
    bool fires = op.hasAttr("fires");
    Location place = op.getLoc();
    if (succeeded(applicator.matchAndRewrite(&op, rewriter)) != fires) {
      emitError(place) << (fires ? "no rule fires" : "a rule fires");
      exit(1);
    }
  }
}

void registerTest(DialectRegistry &registry) {
  registry.insert<ShopDialect, LooseDialect>();
  registerProbe("rewrite", rewrite);
}
