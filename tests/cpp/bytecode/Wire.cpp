#include "Driver.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

#include "WireDialect.h.inc"
#define GET_ATTRDEF_CLASSES
#include "WireAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "WireTypes.h.inc"

#include "WireDialect.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "WireAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "WireTypes.cpp.inc"

using namespace wire;

namespace {
using Word = StringRef;
using WordAttr = StringAttr;

struct Interval {
  int64_t getLow() const { return low; }
  int64_t getHigh() const { return high; }
  int64_t low, high;
};

bool readInterval(DialectBytecodeReader &reader, Interval &ends) {
  return succeeded(reader.readSignedVarInt(ends.low)) &&
         succeeded(reader.readSignedVarInt(ends.high));
}

ArrayRef<char> bytes(StringRef text) { return {text.data(), text.size()}; }

SmallVector<Word> words(Attribute list) {
  return llvm::to_vector(cast<ArrayAttr>(list).getAsValueRange<StringAttr>());
}

LogicalResult readAPIntWithKnownWidth(DialectBytecodeReader &reader, Type type,
                                      FailureOr<APInt> &value) {
  return value = reader.readAPIntWithKnownWidth(type.getIntOrFloatBitWidth());
}

LogicalResult readAPFloatWithKnownSemantics(DialectBytecodeReader &reader, Type type,
                                            FailureOr<APFloat> &value) {
  return value = reader.readAPFloatWithKnownSemantics(cast<FloatType>(type).getFloatSemantics());
}

#include "WireBytecode.cpp.inc"

/// MLIR falls back on text in silence, which would hide an encoding that is never used.
template <typename T>
LogicalResult report(T value, LogicalResult written) {
  llvm::errs() << (succeeded(written) ? "encoded: " : "as text: ") << value << "\n";
  return written;
}

struct Bytecode : BytecodeDialectInterface {
  explicit Bytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  Attribute readAttribute(DialectBytecodeReader &reader) const override {
    return ::readAttribute(getContext(), reader);
  }
  Type readType(DialectBytecodeReader &reader) const override {
    return ::readType(getContext(), reader);
  }
  LogicalResult writeAttribute(Attribute value, DialectBytecodeWriter &writer) const override {
    if (auto raw = dyn_cast<RawAttr>(value)) {
      for (uint64_t number : raw.getNumbers())
        writer.writeVarInt(number);
      return success();
    }
    return report(value, ::writeAttribute(value, writer));
  }
  LogicalResult writeType(Type value, DialectBytecodeWriter &writer) const override {
    return report(value, ::writeType(value, writer));
  }
};

// The functions of single entries are there for the user to call.
[[maybe_unused]] Attribute (*const readOne)(MLIRContext *, DialectBytecodeReader &) = readGroundAttr;
#ifdef SINCE_23
[[maybe_unused]] LogicalResult (*const writeOne)(GroundAttr, DialectBytecodeWriter &) = write;
#else
[[maybe_unused]] void (*const writeOne)(GroundAttr, DialectBytecodeWriter &) = write;
#endif
} // namespace

void WireDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "WireAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "WireTypes.cpp.inc"
      >();
  addInterfaces<Bytecode>();
}

void registerTest(DialectRegistry &registry) { registry.insert<WireDialect>(); }
