// The attribute that stands for stored group sizes. It is still read under its former name.
struct Sizes {
  StringRef name, formerName;

  bool isNamed(const StringRef &other) const { return name == other || formerName == other; }

  bool fromDictionary(MutableArrayRef<int32_t> sizes, Attribute value,
                      const EmitError &emitError) const {
    auto dictionary = ::llvm::cast<::mlir::DictionaryAttr>(value);
    Attribute given = dictionary.get(name);
    if (!given)
      given = dictionary.get(formerName);
    return !given || ::mlir::convertFromAttribute(sizes, given, emitError).succeeded();
  }

  bool fromParsed(MutableArrayRef<int32_t> sizes, Attribute value, const EmitError &emitError) const {
    if (!::llvm::cast<::mlir::DictionaryAttr>(value).get(name))
      return missingKey(name, emitError).succeeded();
    return fromDictionary(sizes, value, ErrorOf{name, emitError});
  }

  Attribute asAttribute(::mlir::MLIRContext *context, ArrayRef<int32_t> sizes) const {
    return ::mlir::DenseI32ArrayAttr::get(context, sizes);
  }

  ::mlir::NamedAttribute entry(::mlir::MLIRContext *context, ArrayRef<int32_t> sizes) const {
    return ::mlir::NamedAttribute(::mlir::StringAttr::get(context, name), asAttribute(context, sizes));
  }
};

[[maybe_unused]] constexpr Sizes operandSegmentSizes = {"operandSegmentSizes",
                                                        "operand_segment_sizes"};
[[maybe_unused]] constexpr Sizes resultSegmentSizes = {"resultSegmentSizes",
                                                       "result_segment_sizes"};

inline void copySizes(MutableArrayRef<int32_t> sizes, ArrayRef<int32_t> given) {
  for (unsigned i = 0; i != given.size(); ++i)
    sizes[i] = given[i];
}

// A value of the wrong class or length changes nothing.
inline void setSizes(MutableArrayRef<int32_t> sizes, Attribute value) {
  auto given = ::llvm::dyn_cast_or_null<::mlir::DenseI32ArrayAttr>(value);
  if (given && given.asArrayRef().size() == sizes.size())
    copySizes(sizes, given.asArrayRef());
}

inline ::llvm::hash_code hashSizes(ArrayRef<int32_t> sizes) { return ::llvm::hash_value(sizes); }

LLVM_ATTRIBUTE_NOINLINE
inline void walkSizes(const Sizes &member, ::mlir::MLIRContext *context,
                      MutableArrayRef<int32_t> sizes, const Visitor &visitor) {
  Attribute value = ::mlir::DenseI32ArrayAttr::get(context, sizes);
  visitor(member.name, value);
  setSizes(sizes, value);
}
