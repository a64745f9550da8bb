inline ::mlir::DictionaryAttr asDictionary(Attribute value, const EmitError &emitError) {
  auto dictionary = ::llvm::dyn_cast<::mlir::DictionaryAttr>(value);
  if (!dictionary)
    emitError() << "expected DictionaryAttr to set properties";
  return dictionary;
}

// Starts an error with the name of the property that it is about.
struct ErrorOf {
  StringRef name;
  EmitError emitError;
  InFlightDiagnostic operator()() const { return emitError() << "for `" << name << "`: "; }
};

inline bool convert(const OpInfo &info, void *properties, unsigned index, Attribute value,
                    const EmitError &emitError) {
  const AttributeInfo &attribute = info.attributes[index];
  if (!value || attribute.assign(info.slot(properties, index), value))
    return true;
  emitError() << "Invalid attribute `" << attribute.name << "` in property conversion: " << value;
  return false;
}

LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult fromDictionary(const OpInfo &info, void *properties, Attribute value,
                                    const EmitError &emitError) {
  ::mlir::DictionaryAttr dictionary = asDictionary(value, emitError);
  if (!dictionary)
    return ::llvm::failure();
  // Both lists are sorted, so each search starts where the last one ended.
  unsigned next = 0, size = info.attributes.size();
  for (::mlir::NamedAttribute entry : dictionary) {
    StringRef name = entry.getName().getValue();
    unsigned i = next;
    while (i != size && info.attributes[i].name != name)
      ++i;
    if (i == size)
      continue;
    if (!convert(info, properties, i, entry.getValue(), emitError))
      return ::llvm::failure();
    next = i + 1;
  }
  return ::llvm::success();
}

inline LogicalResult missingKey(StringRef name, const EmitError &emitError) {
  return emitError() << "expected key entry for " << name
                     << " in DictionaryAttr to set Properties.";
}

// Stricter than `fromDictionary`: required keys must be there, and no unknown ones.
LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult fromParsed(const OpInfo &info, void *properties, Attribute value,
                                const EmitError &emitError, ArrayRef<StringRef> otherKeys = {}) {
  ::mlir::DictionaryAttr dictionary = asDictionary(value, emitError);
  if (!dictionary)
    return ::llvm::failure();
  for (const AttributeInfo &position : info.attributes) {
    const AttributeInfo &attribute = info.attributes[position.declaredHere];
    Attribute given = dictionary.get(attribute.name);
    if (!given && attribute.isRequired)
      return missingKey(attribute.name, emitError);
    if (!convert(info, properties, position.declaredHere, given, emitError))
      return ::llvm::failure();
  }
  for (::mlir::NamedAttribute entry : dictionary) {
    bool isKnown = false;
    for (StringRef key : otherKeys)
      isKnown |= key == entry.getName().getValue();
    for (const AttributeInfo &attribute : info.attributes)
      isKnown |= attribute.name == entry.getName().getValue();
    if (!isKnown)
      return emitError() << "unknown key '" << entry.getName()
                         << "' when parsing properties dictionary";
  }
  return ::llvm::success();
}

// The value of each attribute in an op's table, which may be null.
using StoredValues = std::initializer_list<Attribute>;

LLVM_ATTRIBUTE_NOINLINE
inline void listInherent(const OpInfo &info, StoredValues values, ::mlir::NamedAttrList &list) {
  for (const Attribute &value : values)
    if (value)
      list.append(info.attributes[&value - values.begin()].name, value);
}

LLVM_ATTRIBUTE_NOINLINE
inline Attribute toDictionary(const OpInfo &info, StoredValues values, ::mlir::MLIRContext *context,
                              ArrayRef<::mlir::NamedAttribute> others = {}) {
  ::llvm::SmallVector<::mlir::NamedAttribute, 8> list;
  for (const Attribute &value : values)
    if (value)
      list.push_back({::mlir::StringAttr::get(context, info.attributes[&value - values.begin()].name), value});
  if (others.empty())
    return list.empty() ? Attribute() : ::mlir::DictionaryAttr::getWithSorted(context, list);
  list.append(others.begin(), others.end());
  return ::mlir::DictionaryAttr::get(context, list);
}

// Spares each attribute class the constructors of `optional`.
inline std::optional<Attribute> someAttribute(Attribute value) { return value; }

// A value of the wrong class clears the attribute.
template <typename T> void overwrite(T &slot, Attribute value) {
  slot = value ? ::llvm::dyn_cast<T>(value) : T();
}

// It may replace the attribute that it is given.
using Visitor = ::llvm::function_ref<void(StringRef, Attribute &)>;

LLVM_ATTRIBUTE_NOINLINE
inline void walkInherent(const OpInfo &info, void *properties, StoredValues values, const Visitor &visitor) {
  for (unsigned i = 0; i != values.size(); ++i) {
    Attribute stored = values.begin()[i], value = stored;
    if (stored)
      visitor(info.attributes[i].name, value);
    if (value != stored && !info.attributes[i].assign(info.slot(properties, i), value))
      info.attributes[i].assign(info.slot(properties, i), nullptr);
  }
}

// One multiplication is enough, since MLIR hashes the result again with the rest of the op.
inline ::llvm::hash_code mix(::llvm::hash_code left, size_t right) {
  uint64_t product = (uint64_t(size_t(left)) ^ right) * 0x9e3779b97f4a7c15u;
  return size_t(product ^ product >> 32);
}

LLVM_ATTRIBUTE_NOINLINE
inline ::llvm::hash_code hashAttributes(StoredValues values) {
  ::llvm::hash_code hash(0);
  for (Attribute value : values)
    hash = mix(hash, reinterpret_cast<uintptr_t>(value.getAsOpaquePointer()));
  return hash;
}
