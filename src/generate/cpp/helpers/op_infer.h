// MLIR's own report is the better match, in the versions that have one.
namespace plainReport {
  template <typename State> void reportFatalInferReturnTypesError(State &) {
    ::llvm::report_fatal_error("Failed to infer result type(s).");
  }
} // namespace plainReport
namespace bestReport {
  using namespace plainReport;
  using namespace ::mlir::detail;
} // namespace bestReport

// The arguments of `inferReturnTypes` for an op that is being built.
struct Inference {
  OperationState &state;
  ::mlir::MLIRContext *context = state.getContext();
  ::mlir::DictionaryAttr attributes = state.attributes.getDictionary(context);
  RawProperties properties = state.getRawProperties();
  ::llvm::SmallVector<Type, 4> types;

  LLVM_ATTRIBUTE_NOINLINE explicit Inference(OperationState &state) : state(state) {}
  LLVM_ATTRIBUTE_NOINLINE ~Inference() {}

  std::optional<::mlir::Location> location() { return state.location; }
  LLVM_ATTRIBUTE_NOINLINE ::mlir::ValueRange operands() { return state.operands; }
  LLVM_ATTRIBUTE_NOINLINE ::mlir::RegionRange regions() { return state.regions; }

  LLVM_ATTRIBUTE_NOINLINE void finish(LogicalResult result) {
    if (result.failed())
      bestReport::reportFatalInferReturnTypesError(state);
    state.addTypes(types);
  }
};

// Resizes the list, and gives the place of its first type.
LLVM_ATTRIBUTE_NOINLINE
inline Type *resizeTypes(::llvm::SmallVectorImpl<Type> &types, size_t count) {
  types.resize(count);
  return types.data();
}

// Null if there is no such operand.
LLVM_ATTRIBUTE_NOINLINE
inline Type operandType(const ::mlir::ValueRange &operands, size_t index) {
  return index < operands.size() ? operands[index].getType() : Type();
}

// The type of the first operand of a group, or null if it has none.
inline Type groupType(const OpInfo &info, const ::mlir::ValueRange &operands, unsigned index,
                      const int32_t *sizes) {
  auto [start, length] = locate(info.operands, index, operands.size(), sizes);
  return length ? operandType(operands, start) : Type();
}
// As `groupType`, for sizes that are among the attributes and not yet in the properties.
inline Type groupType(const OpInfo &info, const ::mlir::ValueRange &operands, unsigned index,
                      ::mlir::DictionaryAttr attributes) {
  auto sizes = attributes ? attributes.getAs<::mlir::DenseI32ArrayAttr>("operandSegmentSizes")
                          : ::mlir::DenseI32ArrayAttr();
  if (!sizes || sizes.asArrayRef().size() != info.operands.size())
    return Type();
  return groupType(info, operands, index, sizes.asArrayRef().data());
}
