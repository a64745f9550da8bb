using Reader = ::mlir::DialectBytecodeReader;
using Writer = ::mlir::DialectBytecodeWriter;

// Before this version of the bytecode, group sizes were an attribute among the others.
constexpr int sparseSizesSince = 6;

LLVM_ATTRIBUTE_NOINLINE
inline bool reportClass(Reader &reader, StringRef expected, Attribute value) {
  reader.emitError() << "expected " << expected << ", but got: " << value;
  return false;
}

template <bool isRequired, typename T> LLVM_ATTRIBUTE_NOINLINE bool readAs(Reader &reader, T &slot) {
  Attribute value;
  if ((isRequired ? reader.readAttribute(value) : reader.readOptionalAttribute(value)).failed())
    return false;
  return !value || (slot = ::llvm::dyn_cast<T>(value)) || reportClass(reader, ::llvm::getTypeName<T>(), value);
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readOldSizes(Reader &reader, MutableArrayRef<int32_t> sizes) {
  if (reader.getBytecodeVersion() >= sparseSizesSince)
    return true;
  ::mlir::DenseI32ArrayAttr given;
  if (!readAs<true>(reader, given))
    return false;
  if (given.asArrayRef().size() > sizes.size()) {
    reader.emitError("size mismatch for operand/result_segment_size");
    return false;
  }
  copySizes(sizes, given.asArrayRef());
  return true;
}

LLVM_ATTRIBUTE_NOINLINE
inline void writeOldSizes(Writer &writer, ::mlir::MLIRContext *context, ArrayRef<int32_t> sizes) {
  if (writer.getBytecodeVersion() < sparseSizesSince)
    writer.writeAttribute(::mlir::DenseI32ArrayAttr::get(context, sizes));
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readSizes(Reader &reader, MutableArrayRef<int32_t> sizes) {
  return reader.getBytecodeVersion() < sparseSizesSince ||
         reader.readSparseArray(sizes).succeeded();
}

LLVM_ATTRIBUTE_NOINLINE
inline void writeSizes(Writer &writer, ArrayRef<int32_t> sizes) {
  if (writer.getBytecodeVersion() >= sparseSizesSince)
    writer.writeSparseArray(sizes);
}
