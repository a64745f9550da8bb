using Reader = ::mlir::DialectBytecodeReader;
using Writer = ::mlir::DialectBytecodeWriter;

// Before this version of the bytecode, group sizes were an attribute among the others.
constexpr int sparseSizesSince = 6;

inline bool readAs(Reader &reader, const Storage &storage, Attribute *slot, bool isRequired) {
  Attribute value;
  if ((isRequired ? reader.readAttribute(value) : reader.readOptionalAttribute(value)).failed())
    return false;
  if (storage.assign(slot, value))
    return true;
  reader.emitError() << "expected " << storage.name() << ", but got: " << value;
  return false;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readAttributes(Reader &reader, const OpInfo &info, void *properties, unsigned from,
                           unsigned to) {
  for (unsigned i = from; i != to; ++i) {
    const AttributeInfo &attribute = info.attributes[i];
    if (!readAs(reader, *attribute.storage, info.slot(properties, i), attribute.isRequired))
      return false;
  }
  return true;
}

LLVM_ATTRIBUTE_NOINLINE
inline void writeAttributes(Writer &writer, const OpInfo &info, const void *properties,
                            unsigned from, unsigned to) {
  for (unsigned i = from; i != to; ++i) {
    if (info.attributes[i].isRequired)
      writer.writeAttribute(*info.slot(properties, i));
    else
      writer.writeOptionalAttribute(*info.slot(properties, i));
  }
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readOldSizes(Reader &reader, MutableArrayRef<int32_t> sizes) {
  if (reader.getBytecodeVersion() >= sparseSizesSince)
    return true;
  ::mlir::DenseI32ArrayAttr given;
  if (!readAs(reader, storageOf<::mlir::DenseI32ArrayAttr>, &given, true))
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
