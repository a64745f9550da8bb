using ::mlir::OperationState;

// The state of an op that a `create` method is building.
struct NewOp : OperationState {
  NewOp(const OpInfo &info, ::mlir::Location location) : OperationState(location, info.name) {}

  Operation *insert(::mlir::OpBuilder &builder) {
    assert(name.isRegistered() && "the op's dialect is not loaded, or does not register it");
    return builder.create(*this);
  }
};

inline bool countFits(const ArrayRef<Group<Type>> &groups, size_t count) {
  size_t fixed = 0;
  for (const Group<Type> &group : groups)
    fixed += group.arity == Single;
  return fixed == groups.size() ? count == fixed : count >= fixed;
}

// Returns the size of each group.
inline ::mlir::DenseI32ArrayAttr addOperandGroups(OperationState &state,
                                                  ArrayRef<::mlir::ValueRange> groups) {
  ::llvm::SmallVector<int32_t> sizes;
  for (::mlir::ValueRange group : groups) {
    state.addOperands(group);
    sizes.push_back(group.size());
  }
  return ::mlir::DenseI32ArrayAttr::get(state.getContext(), sizes);
}

inline size_t countOperands(ArrayRef<::mlir::ValueRange> groups) {
  size_t count = 0;
  for (::mlir::ValueRange group : groups)
    count += group.size();
  return count;
}

inline void addRegions(OperationState &state, unsigned count) {
  while (count--)
    state.addRegion();
}

inline void addAll([[maybe_unused]] const OpInfo &info, OperationState &state,
                   const ::mlir::ValueRange &operands,
                   const ArrayRef<::mlir::NamedAttribute> &attributes, unsigned regionCount) {
  assert(countFits(info.operands, operands.size()) && "mismatched number of parameters");
  state.addOperands(operands);
  state.addAttributes(attributes);
  addRegions(state, regionCount);
}

inline void attributesToProperties(OperationState &state, void *properties) {
  auto emitError = [&] { return ::mlir::emitError(state.location); };
  Attribute dictionary = state.attributes.getDictionary(state.getContext());
  if (state.name.setOpPropertiesFromAttribute(state.name, properties, dictionary, emitError)
          .failed())
    ::llvm::report_fatal_error("Property conversion failed.");
}

inline void addTypes(OperationState &state, const ::mlir::TypeRange &types) {
  for (Type type : types)
    state.types.push_back(type);
}

inline void addAllTypes([[maybe_unused]] const OpInfo &info, OperationState &state,
                        const ::mlir::TypeRange &types) {
  assert(countFits(info.results, types.size()) && "mismatched number of results");
  addTypes(state, types);
}

// Gives every result the one type.
inline void repeatType(const OpInfo &info, OperationState &state, Type type) {
  state.types.append(info.results.size(), type);
}

// The type of an attribute in the properties or else among the attributes, or null.
inline Type attributeType(const OpInfo &info, unsigned index, ::mlir::OpaqueProperties properties,
                          ::mlir::DictionaryAttr attributes) {
  Attribute value;
  if (properties && info.findSlot)
    value = *info.slot(properties.as<void *>(), index);
  if (!value && attributes)
    value = attributes.get(info.attributes[index].name);
  if (auto holder = ::llvm::dyn_cast_or_null<::mlir::TypeAttr>(value))
    return holder.getValue();
  auto typed = ::llvm::dyn_cast_or_null<::mlir::TypedAttr>(value);
  return typed ? typed.getType() : Type();
}

inline void repeatAttributeType(const OpInfo &info, OperationState &state, unsigned index) {
  ::mlir::DictionaryAttr attributes = state.attributes.getDictionary(state.getContext());
  repeatType(info, state, attributeType(info, index, state.getRawProperties(), attributes));
}
