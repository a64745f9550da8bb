// A cast to `ShapedType` searches for the interface at run time, so these functions try the
// builtin types first.
LLVM_ATTRIBUTE_NOINLINE
inline Type shapedElementType(Type type) {
  if (auto tensor = ::llvm::dyn_cast<::mlir::RankedTensorType>(type))
    return tensor.getElementType();
  if (auto vector = ::llvm::dyn_cast<::mlir::VectorType>(type))
    return vector.getElementType();
  if (auto memref = ::llvm::dyn_cast<::mlir::MemRefType>(type))
    return memref.getElementType();
  return ::llvm::cast<::mlir::ShapedType>(type).getElementType();
}

LLVM_ATTRIBUTE_NOINLINE
inline ArrayRef<int64_t> shapedShape(Type type) {
  if (auto tensor = ::llvm::dyn_cast<::mlir::RankedTensorType>(type))
    return tensor.getShape();
  if (auto vector = ::llvm::dyn_cast<::mlir::VectorType>(type))
    return vector.getShape();
  if (auto memref = ::llvm::dyn_cast<::mlir::MemRefType>(type))
    return memref.getShape();
  return ::llvm::cast<::mlir::ShapedType>(type).getShape();
}

LLVM_ATTRIBUTE_NOINLINE
inline bool shapedHasRank(Type type) {
  return ::llvm::isa<::mlir::RankedTensorType>(type) || ::llvm::isa<::mlir::VectorType>(type) ||
         ::llvm::isa<::mlir::MemRefType>(type) || ::llvm::cast<::mlir::ShapedType>(type).hasRank();
}

inline int64_t shapedRank(Type type) { return shapedShape(type).size(); }

LLVM_ATTRIBUTE_NOINLINE
inline bool shapedHasStaticShape(Type type) {
  return shapedHasRank(type) && !::mlir::ShapedType::isDynamicShape(shapedShape(type));
}

// Negative for a type of another kind. Since it changes nothing, one call serves a list of widths.
LLVM_ATTRIBUTE_NOINLINE LLVM_READONLY
inline int64_t integerWidth(Type type, ::mlir::IntegerType::SignednessSemantics signedness) {
  auto integer = ::llvm::dyn_cast<::mlir::IntegerType>(type);
  return integer && integer.getSignedness() == signedness ? int64_t(integer.getWidth()) : -1;
}
