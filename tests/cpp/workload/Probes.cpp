// As a pass would, these use the op classes from another file than the one that defines them.
#include "Work.h"

using namespace mlir;
using namespace work;

/// Calls `visit` on each op of one class.
template <typename Op, typename Visit> static void each(ArrayRef<Operation *> ops, Visit visit) {
  for (Operation *op : ops)
    if (auto found = dyn_cast<Op>(op))
      visit(found);
}

static SmallVector<Operation *> opsIn(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// The same for an op and for its adaptor.
template <typename Op, typename Count> static size_t countBoth(ArrayRef<Operation *> ops, Count count) {
  size_t sum = 0;
  each<Op>(ops, [&](Op op) { sum += count(op) + count(typename Op::Adaptor(op)); });
  return sum;
}

static void access(ModuleOp module) {
  SmallVector<Operation *> ops = opsIn(module);
  size_t sum = countBoth<AddOp>(ops, [](auto op) { return op.getLeft() == op.getRight(); });
  sum += countBoth<LoadOp>(ops, [](auto op) { return bool(op.getCell()) + op.getIndices().size(); });
  sum += countBoth<ZipOp>(ops, [](auto op) {
    return op.getKeys().size() + op.getStart().hasOneUse() + op.getValues().size();
  });
  sum += countBoth<CopyOp>(ops, [](auto op) {
    return op.getSizes().size() + bool(op.getFill()) + op.getValue().hasOneUse() + op.getStrides().size();
  });
  sum += countBoth<ConfigureOp>(ops, [](auto op) {
    return op.getLabel().size() + op.getWidth() + op.getStep() + op.getFast();
  });
  each<LoadOp>(ops, [&](LoadOp op) { sum += op.getIndicesMutable().size(); });
  each<CopyOp>(ops, [&](CopyOp op) { sum += op.getStridesMutable().size(); });
  llvm::outs() << sum << "\n";
}

static void create(ModuleOp module) {
  SmallVector<Operation *> ops = opsIn(module);
  Block block;
  ImplicitLocOpBuilder b(module.getLoc(), module.getContext());
  b.setInsertionPointToEnd(&block);
  each<AddOp>(ops, [&](AddOp op) { CREATE(AddOp, b, op.getLeft(), op.getRight()); });
  each<CastOp>(ops, [&](CastOp op) { CREATE(CastOp, b, op.getType(), op.getFrom()); });
  each<MultiplyOp>(ops, [&](MultiplyOp op) { CREATE(MultiplyOp, b, op.getLeft(), op.getRight()); });
  each<CallOp>(ops, [&](CallOp op) { CREATE(CallOp, b, op.getResultTypes(), op.getCallee(), op.getArguments()); });
  each<CopyOp>(ops, [&](CopyOp op) {
    CREATE(CopyOp, b, op.getSizes(), op.getFill(), op.getValue(), op.getStrides());
  });
  each<CompareOp>(ops, [&](CompareOp op) { CREATE(CompareOp, b, op.getOrder(), op.getLeft(), op.getRight()); });
  each<ConfigureOp>(ops, [&](ConfigureOp op) { CREATE(ConfigureOp, b, TypeRange(), ValueRange(), op->getAttrs()); });
  llvm::outs() << block.getOperations().size() << "\n";
}

void registerTest(DialectRegistry &registry) {
  registry.insert<WorkDialect>();
  registerProbe("access", access);
  registerProbe("create", create);
}
