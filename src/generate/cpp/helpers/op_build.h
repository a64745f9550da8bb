using ::mlir::OperationState;

// The state of an op that a `create` method is building.
struct NewOp : OperationState {
  LLVM_ATTRIBUTE_NOINLINE NewOp(const OpInfo &info, ::mlir::Location location)
      : OperationState(location, info.name) {}

  LLVM_ATTRIBUTE_NOINLINE Operation *insert(::mlir::OpBuilder &builder) {
    assert(name.isRegistered() && "the op's dialect is not loaded, or does not register it");
    return builder.create(*this);
  }
};

inline bool countFits(const ArrayRef<Group> &groups, size_t count) {
  unsigned variable = countVariable(groups);
  return variable ? count >= groups.size() - variable : count == groups.size();
}

template <typename T> LLVM_ATTRIBUTE_NOINLINE T &propertiesIn(OperationState &state) {
  return state.getOrAddProperties<T>();
}

template <typename T>
LLVM_ATTRIBUTE_NOINLINE void lendProperties(OperationState &state, const T &properties) {
  state.useProperties(const_cast<T &>(properties));
}

LLVM_ATTRIBUTE_NOINLINE
inline void addOperand(OperationState &state, ::mlir::Value value) {
  state.operands.push_back(value);
}

inline void addOperands(OperationState &state, const ::mlir::ValueRange &values) {
  state.addOperands(values);
}

// Returns the size of each group.
LLVM_ATTRIBUTE_NOINLINE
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

LLVM_ATTRIBUTE_NOINLINE
inline void addRegions(OperationState &state, unsigned count) {
  while (count--)
    state.addRegion();
}

LLVM_ATTRIBUTE_NOINLINE
inline void addAll([[maybe_unused]] const OpInfo &info, OperationState &state,
                   const ::mlir::ValueRange &operands,
                   const ArrayRef<::mlir::NamedAttribute> &attributes, unsigned regionCount) {
  assert(countFits(info.operands, operands.size()) && "mismatched number of parameters");
  state.addOperands(operands);
  state.addAttributes(attributes);
  addRegions(state, regionCount);
}

// Sets the state's properties if its attributes name any of their `members`. The first `taken` of
// those then leave the attributes.
LLVM_ATTRIBUTE_NOINLINE
inline void attributesToProperties(OperationState &state, Names members, size_t taken) {
  bool isNamed = false;
  for (::mlir::NamedAttribute entry : state.attributes)
    isNamed = isNamed || isAmong(members, entry.getName().getValue());
  if (!isNamed)
    return;
  auto emitError = [&] { return ::mlir::emitError(state.location); };
  Attribute dictionary = state.attributes.getDictionary(state.getContext());
  auto properties = state.getRawProperties();
  if (state.name.setOpPropertiesFromAttribute(state.name, properties, dictionary, emitError)
          .failed())
    ::llvm::report_fatal_error("Property conversion failed.");
  for (size_t i = 0; i != taken; ++i)
    state.attributes.erase(members.begin()[i]);
}

LLVM_ATTRIBUTE_NOINLINE
inline void addType(OperationState &state, Type type) {
  state.types.push_back(type);
}

LLVM_ATTRIBUTE_NOINLINE
inline void addTypes(OperationState &state, const ::mlir::TypeRange &types) {
  for (Type type : types)
    state.types.push_back(type);
}

LLVM_ATTRIBUTE_NOINLINE
inline void addAllTypes([[maybe_unused]] const OpInfo &info, OperationState &state,
                        const ::mlir::TypeRange &types) {
  assert(countFits(info.results, types.size()) && "mismatched number of results");
  addTypes(state, types);
}

// Gives every result the one type.
inline void repeatType(const OpInfo &info, OperationState &state, Type type) {
  state.types.append(info.results.size(), type);
}

LLVM_ATTRIBUTE_NOINLINE
inline void repeatOperandType(const OpInfo &info, OperationState &state) {
  repeatType(info, state, state.operands[0].getType());
}

// The type of an attribute in the properties or else among the attributes, or null.
LLVM_ATTRIBUTE_NOINLINE
inline Type attributeType(const OpInfo &info, unsigned index, const void *properties,
                          ::mlir::DictionaryAttr attributes) {
  Attribute value;
  if (properties && info.findSlot)
    value = *info.slot(properties, index);
  if (!value && attributes)
    value = attributes.get(info.attributes[index].name);
  if (auto holder = ::llvm::dyn_cast_or_null<::mlir::TypeAttr>(value))
    return holder.getValue();
  auto typed = ::llvm::dyn_cast_or_null<::mlir::TypedAttr>(value);
  return typed ? typed.getType() : Type();
}

LLVM_ATTRIBUTE_NOINLINE
inline void repeatAttributeType(const OpInfo &info, OperationState &state, unsigned index,
                                const void *properties) {
  ::mlir::DictionaryAttr attributes = state.attributes.getDictionary(state.getContext());
  repeatType(info, state, attributeType(info, index, properties, attributes));
}
