// Applies the patterns to the IR in its argument.
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Config/llvm-config.h"

#include "ShopDialect.h.inc"
#include "ShopEnums.h.inc"
#define GET_OP_CLASSES
#include "Shop.h.inc"

#include "ShopDialect.cpp.inc"
#include "ShopEnums.cpp.inc"
#define GET_OP_CLASSES
#include "Shop.cpp.inc"

namespace {
#include "Patterns.inc"
}

void shop::ShopDialect::initialize() { addOperations<WrapOp, UnwrapOp>(); }

int main(int, char **argv) {
  mlir::MLIRContext context;
  context.loadDialect<shop::ShopDialect>();
  context.allowUnregisteredDialects();
  auto module = mlir::parseSourceString<mlir::ModuleOp>(argv[1], &context);
  mlir::RewritePatternSet patterns(&context);
  populateWithGenerated(patterns);
#if LLVM_VERSION_MAJOR < 20
#define applyPatternsGreedily applyPatternsAndFoldGreedily
#endif
  if (!module || mlir::failed(mlir::applyPatternsGreedily(*module, std::move(patterns))))
    return 1;
  module->print(llvm::outs());
}
