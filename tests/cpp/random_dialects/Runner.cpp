// Reads texts of IR from standard input, and prints all that the dialect does with each. In both
// streams a null byte ends a text. The transcript of a text that crashes ends in `@crashed`.

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using llvm::outs;

namespace {
std::string textOf(Operation *op, OpPrintingFlags flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, flags.assumeVerified().useLocalScope());
  return text;
}

std::string genericText(Operation *op) { return textOf(op, OpPrintingFlags().printGenericOpForm()); }

OwningOpRef<Operation *> parse(StringRef text, MLIRContext *context) {
  return parseSourceString(text, ParserConfig(context), "ir");
}

void showRead(StringRef title, StringRef text, MLIRContext *context) {
  outs() << "@" << title << "\n";
  if (auto read = parse(text, context))
    outs() << genericText(*read) << "\n";
}

void showBytecode(Operation *top, std::optional<int64_t> version) {
  BytecodeWriterConfig config("test");
  if (version)
    config.setDesiredBytecodeVersion(*version);
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (failed(writeBytecodeToFile(top, stream, config)))
    return;
  outs() << "@bytecode\n" << llvm::toHex(bytes) << "\n";
  showRead("read", bytes, top->getContext());
}

void showFacts(Operation *op) {
  outs() << "@facts\n" << op->getAttrDictionary() << " speculatable " << isSpeculatable(op);
  Operation *copy = op->clone();
  outs() << " equal " << op->getName().compareOpProperties(op->getPropertiesStorage(),
                                                          copy->getPropertiesStorage())
         << (op->hashProperties() == copy->hashProperties()) << " infers "
         << isa<InferTypeOpInterface>(op) << "\n";
  copy->destroy();

  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  for (MemoryEffects::EffectInstance &effect : effects) {
    auto *kind = effect.getEffect();
    outs() << isa<MemoryEffects::Read>(kind) << isa<MemoryEffects::Write>(kind)
           << isa<MemoryEffects::Allocate>(kind) << " stage " << effect.getStage() << " full "
           << effect.getEffectOnFullRegion();
    if (auto *operand = effect.getEffectValue<OpOperand *>())
      outs() << " operand " << operand->getOperandNumber();
    if (auto result = effect.getEffectValue<OpResult>())
      outs() << " result " << result.getResultNumber();
    outs() << "\n";
  }
}

void show(StringRef text, MLIRContext *context, PatternApplicator &rules) {
  OwningOpRef<Operation *> top = parse(text, context);
  if (!top)
    return;
  outs() << "@valid\n" << genericText(*top) << "\n";
  std::string custom = textOf(*top, {});
  outs() << "@custom\n" << custom << "\n";
  showRead("reparsed", custom, context);
  showBytecode(*top, std::nullopt);
  // Up to this version, the sizes of groups are written as an attribute.
  showBytecode(*top, 5);

  Operation *last = nullptr;
  top->walk([&](Operation *op) {
    if (op->getName().getStringRef().starts_with("r.n"))
      last = op;
  });
  if (!last)
    return;
  showFacts(last);
  PatternRewriter rewriter(context);
  rewriter.setInsertionPoint(last);
  if (succeeded(rules.matchAndRewrite(last, rewriter))) {
    outs() << "@rewritten\n"
           << textOf(*top, OpPrintingFlags().printGenericOpForm().enableDebugInfo()) << "\n";
    (void)verify(*top);
  }
}

void showDiagnostic(Diagnostic &diagnostic) {
  outs() << diagnostic.getLocation() << ": " << diagnostic << "\n";
  for (Diagnostic &note : diagnostic.getNotes())
    outs() << note.getLocation() << ": note: " << note << "\n";
}
} // namespace

int main() {
  DialectRegistry registry;
  registerTest(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler(showDiagnostic);

  RewritePatternSet patterns(&context);
  addRules(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator rules(frozen);
  rules.applyDefaultCostModel();

  auto input = std::move(*llvm::MemoryBuffer::getSTDIN());
  SmallVector<StringRef> texts;
  input->getBuffer().split(texts, '\0', -1, false);

  // A child works through the texts. After a crash, a new one goes on with the next.
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  size_t &next = *static_cast<size_t *>(
      mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  outs().SetBufferSize(1 << 20);
  while (next < texts.size()) {
    if (fork() == 0) {
      rlimit seconds = {60, 60};
      setrlimit(RLIMIT_CPU, &seconds);
      for (; next < texts.size(); ++next) {
        show(texts[next], &context, rules);
        (outs() << '\0').flush();
      }
      _exit(0);
    }
    wait(nullptr);
    if (next++ < texts.size())
      (outs() << "@crashed" << '\0').flush();
  }
  _exit(0);
}
