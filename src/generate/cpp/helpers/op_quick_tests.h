// A cast to `ShapedType` searches for the interface at run time, so this tries the
// builtin types first.
template <typename Ask> auto askShaped(Type type, Ask ask) {
  if (auto tensor = ::llvm::dyn_cast<::mlir::RankedTensorType>(type))
    return ask(tensor);
  if (auto vector = ::llvm::dyn_cast<::mlir::VectorType>(type))
    return ask(vector);
  if (auto memref = ::llvm::dyn_cast<::mlir::MemRefType>(type))
    return ask(memref);
  return ask(::llvm::cast<::mlir::ShapedType>(type));
}

LLVM_ATTRIBUTE_NOINLINE
inline Type shapedElementType(Type type) {
  return askShaped(type, [](auto shaped) -> Type { return shaped.getElementType(); });
}

LLVM_ATTRIBUTE_NOINLINE
inline ArrayRef<int64_t> shapedShape(Type type) {
  return askShaped(type, [](auto shaped) -> ArrayRef<int64_t> { return shaped.getShape(); });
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
