// The program that `run_time.py` runs under callgrind: `PROGRAM PADDING FILE...`.
//
// Link it with a dialect's objects and with one that defines `registerTest`.
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/MemoryBuffer.h"

#include <valgrind/callgrind.h>

using namespace mlir;

/// Adds the dialects. It may call `registerProbe` to add a phase of its own.
void registerTest(DialectRegistry &registry);

static std::vector<std::pair<const char *, void (*)(ModuleOp)>> probes;

void registerProbe(const char *name, void (*probe)(ModuleOp)) { probes.emplace_back(name, probe); }

static void require(bool holds, const char *what) {
  if (holds)
    return;
  llvm::errs() << "cannot " << what << " the input\n";
  exit(1);
}

/// Callgrind writes one file for each phase.
static void measure(const char *phase, llvm::function_ref<void()> work) {
  CALLGRIND_ZERO_STATS;
  work();
  CALLGRIND_DUMP_STATS_AT(phase);
}

static std::string print(const char *phase, ModuleOp module, OpPrintingFlags flags) {
  std::string text;
  llvm::raw_string_ostream out(text);
  // As a file's stream is.
  out.SetBuffered();
  measure(phase, [&] { module.print(out, flags.assumeVerified()); });
  out.flush();
  return text;
}

static OwningOpRef<ModuleOp> read(const char *phase, MLIRContext &context, const std::string &text) {
  OwningOpRef<ModuleOp> module;
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  measure(phase, [&] { module = parseSourceString<ModuleOp>(text, config); });
  require(bool(module), phase);
  return module;
}

static void runPhases(MLIRContext &context, const std::string &text) {
  OwningOpRef<ModuleOp> module = read("parse", context, text);
  measure("verify", [&] { require(succeeded(verify(*module)), "verify"); });
  print("print", *module, OpPrintingFlags());
  read("parse generic", context, print("print generic", *module, OpPrintingFlags().printGenericOpForm()));

  std::string bytecode;
  llvm::raw_string_ostream out(bytecode);
  measure("write bytecode", [&] { require(succeeded(writeBytecodeToFile(*module, out)), "write"); });
  read("read bytecode", context, bytecode);

  OwningOpRef<ModuleOp> copy;
  measure("clone", [&] { copy = module->clone(); });
  measure("hash", [&] { module->walk([](Operation *op) { (void)OperationEquivalence::computeHash(op); }); });
  measure("attributes by name", [&] {
    module->walk([](Operation *op) {
      for (StringAttr name : op->getName().getAttributeNames())
        if (Attribute value = op->getAttr(name))
          op->setAttr(name, value);
    });
  });
  for (auto &probe : probes)
    measure(probe.first, [&] { probe.second(*module); });
}

int main(int argc, char **argv) {
  require(argc > 2, "find");
  // Moves all that is allocated later, and so changes the collisions in tables of pointers.
  std::vector<std::string> padding(atoi(argv[1]), std::string(100, ' '));
  DialectRegistry registry;
  registerTest(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  context.allowUnregisteredDialects();
  std::vector<std::string> texts;
  for (int i = 2; i != argc; ++i) {
    auto file = llvm::MemoryBuffer::getFile(argv[i]);
    require(bool(file), "open");
    texts.push_back((*file)->getBuffer().str());
  }
  // The first round pays for all that happens once, such as finding symbols.
  for (const std::string &text : texts)
    runPhases(context, text);
  CALLGRIND_START_INSTRUMENTATION;
  for (const std::string &text : texts)
    runPhases(context, text);
}
