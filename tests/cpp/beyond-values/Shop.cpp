#include "Driver.h"

#include "mlir/Rewrite/PatternApplicator.h"

namespace std {
inline llvm::hash_code hash_value(const vector<string> &lines) {
  return llvm::hash_combine_range(lines.begin(), lines.end());
}
} // namespace std

#include "Dialect.h.inc"
#include "Enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

using namespace mlir;
using namespace shop;

namespace {
#include "Rules.inc"
}

void ShopDialect::initialize() {
  addAttributes<SignAttr, BoardAttr>();
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
}

static LogicalResult checkPairs(Operation *op) {
  return op->getNumOperands() % 2 ? success() : op->emitOpError("needs a price for each item");
}
LogicalResult CheckedOp::verify() { return checkPairs(*this); }
LogicalResult LateOp::verifyRegions() { return checkPairs(*this); }

static LogicalResult inferBox(IntegerAttr width, SmallVectorImpl<Type> &types) {
  if (width)
    types.push_back(IntegerType::get(width.getContext(), width.getInt()));
  return success(bool(width));
}
LogicalResult PackOp::inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  return inferBox(adaptor.getProperties().width, types);
}
LogicalResult WrapOp::inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  return inferBox(adaptor.getProperties().width, types);
}

static void rewrite(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateWithGenerated(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  struct Rewriter : PatternRewriter {
    explicit Rewriter(MLIRContext *context) : PatternRewriter(context) {}
  } rewriter(module.getContext());
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    (void)applicator.matchAndRewrite(&op, rewriter);
}

static void weigh(ModuleOp module) {
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  NamedAttribute given[] = {b.getNamedAttr("grams", b.getI64IntegerAttr(7)),
                            b.getNamedAttr("till", b.getI32IntegerAttr(2))};
  auto op = CREATE(WeighOp, b, TypeRange(), ValueRange(), ArrayRef<NamedAttribute>(given));
  op.getProperties().grams += 2;
}

void registerTest(DialectRegistry &registry) {
  registry.insert<ShopDialect>();
  registerProbe("rewrite", rewrite);
  registerProbe("weigh", weigh);
}
