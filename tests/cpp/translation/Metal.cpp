#include "Driver.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

#include "MetalDialect.h.inc"
#include "MetalEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "MetalAttrs.h.inc"
#define GET_OP_CLASSES
#include "MetalOps.h.inc"

using namespace mlir;

#include "MetalDialect.cpp.inc"
#include "MetalEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "MetalAttrs.cpp.inc"
#define GET_OP_CLASSES
#include "MetalOps.cpp.inc"

// These have the enums of the LLVM dialect too. `Test` covers few of LLVM's predicates.
#include "MetalToLLVM.inc"
#pragma GCC diagnostic ignored "-Wswitch"
#include "MetalFromLLVM.inc"

void metal::MetalDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "MetalAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "MetalOps.cpp.inc"
      >();
}

namespace {
struct Translation : LLVMTranslationDialectInterface {
  explicit Translation(Dialect *dialect) : LLVMTranslationDialectInterface(dialect) {}

  LogicalResult convertOperation(Operation *op, llvm::IRBuilderBase &builder,
                                 LLVM::ModuleTranslation &moduleTranslation) const final {
    Operation &opInst = *op;
#include "MetalConversions.inc"
    llvm::outs() << "no builder: " << op->getName() << "\n";
    return success();
  }
};

void translate(ModuleOp module) {
  llvm::LLVMContext context;
  auto translated = translateModuleToLLVMIR(module, context);
  if (!translated)
    llvm::report_fatal_error("the module has no translation");
  llvm::outs() << *translated;
}

void convertBack(ModuleOp) {
  for (auto predicate : {llvm::CmpInst::ICMP_EQ, llvm::CmpInst::ICMP_SLT})
    llvm::outs() << convertTestFromLLVM(predicate) << "\n";
  for (auto convention : {llvm::CallingConv::Fast, llvm::CallingConv::Cold})
    llvm::outs() << convertMouldFromLLVM(convention) << "\n";
  llvm::outs() << convertLinkageFromLLVM(llvm::GlobalValue::WeakODRLinkage) << "\n";
  for (auto heat : {metal::ClauseHeatKind::Red_hot, metal::ClauseHeatKind::White})
    llvm::outs() << heat << " = " << static_cast<unsigned>(heat) << "\n";
}
} // namespace

void registerTest(DialectRegistry &registry) {
  registry.insert<metal::MetalDialect>();
  registry.addExtension(
      +[](MLIRContext *, metal::MetalDialect *dialect) { dialect->addInterfaces<Translation>(); });
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerProbe("translate", translate);
  registerProbe("convert-back", convertBack);
}
