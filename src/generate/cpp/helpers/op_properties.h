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
  if (!value || attribute.storage->assign(info.slot(properties, index), value))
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
  for (unsigned i = 0; i != info.attributes.size(); ++i)
    if (!convert(info, properties, i, dictionary.get(info.attributes[i].name), emitError))
      return ::llvm::failure();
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

LLVM_ATTRIBUTE_NOINLINE
inline void listInherent(const OpInfo &info, const void *properties, ::mlir::NamedAttrList &list) {
  for (unsigned i = 0; i != info.attributes.size(); ++i)
    if (Attribute value = *info.slot(properties, i))
      list.append(info.attributes[i].name, value);
}

LLVM_ATTRIBUTE_NOINLINE
inline Attribute toDictionary(const OpInfo &info, const void *properties,
                              ::mlir::MLIRContext *context,
                              ArrayRef<::mlir::NamedAttribute> others = {}) {
  ::mlir::NamedAttrList list;
  listInherent(info, properties, list);
  for (::mlir::NamedAttribute other : others)
    list.push_back(other);
  return list.empty() ? Attribute() : list.getDictionary(context);
}

inline std::optional<Attribute> getInherent(const OpInfo &info, const void *properties,
                                            const StringRef &name) {
  for (unsigned i = 0; i != info.attributes.size(); ++i)
    if (info.attributes[i].name == name)
      return *info.slot(properties, i);
  return std::nullopt;
}

// A value of the wrong class clears the attribute.
inline void overwrite(const OpInfo &info, void *properties, unsigned index, Attribute value) {
  if (!info.attributes[index].storage->assign(info.slot(properties, index), value))
    info.attributes[index].storage->assign(info.slot(properties, index), nullptr);
}

LLVM_ATTRIBUTE_NOINLINE
inline void setInherent(const OpInfo &info, void *properties, const StringRef &name,
                        Attribute value) {
  for (unsigned i = 0; i != info.attributes.size(); ++i)
    if (info.attributes[i].name == name)
      return overwrite(info, properties, i, value);
}

// It may replace the attribute that it is given.
using Visitor = ::llvm::function_ref<void(StringRef, Attribute &)>;

LLVM_ATTRIBUTE_NOINLINE
inline void walkInherent(const OpInfo &info, void *properties, const Visitor &visitor) {
  for (unsigned i = 0; i != info.attributes.size(); ++i) {
    Attribute stored = *info.slot(properties, i), value = stored;
    if (stored)
      visitor(info.attributes[i].name, value);
    if (value != stored)
      overwrite(info, properties, i, value);
  }
}

LLVM_ATTRIBUTE_NOINLINE
inline ::llvm::hash_code mix(::llvm::hash_code left, ::llvm::hash_code right) {
  return ::llvm::hash_combine(left, right);
}

inline ::llvm::hash_code hashAttributes(const OpInfo &info, const void *properties) {
  ::llvm::hash_code hash(0);
  for (unsigned i = 0; i != info.attributes.size(); ++i)
    hash = mix(hash, ::llvm::hash_value(info.slot(properties, i)->getAsOpaquePointer()));
  return hash;
}
