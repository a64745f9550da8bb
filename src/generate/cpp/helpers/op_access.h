// Passes a parameter on. To copy or move a range, the compiler weighs all its template
// constructors at every call, which takes longer than the rest of most methods. Here it does so once.
template <typename T> T moved(T &value) { return static_cast<T &&>(value); }

// For the same reason, these make the ranges that each op needs.
inline ::mlir::ValueRange operandsOf(::mlir::Operation *op) { return op->getOperands(); }

inline ::mlir::RegionRange regionsOf(::mlir::Operation *op) { return op->getRegions(); }

inline ::mlir::OperandRange operandsIn(::mlir::Operation *op,
                                       const std::pair<unsigned, unsigned> &span) {
  auto first = op->operand_begin() + span.first;
  return {first, first + span.second};
}

inline ::mlir::ResultRange resultsIn(::mlir::Operation *op,
                                     const std::pair<unsigned, unsigned> &span) {
  auto first = op->result_begin() + span.first;
  return {first, first + span.second};
}

// An adaptor without attributes has no context to make its op's name in.
inline std::optional<::mlir::OperationName> nameIfAny(const char *name,
                                                      ::mlir::DictionaryAttr attributes) {
  if (!attributes)
    return std::nullopt;
  return ::mlir::OperationName(name, attributes.getContext());
}
