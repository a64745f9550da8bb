// Passes a parameter on. To copy or move a range, the compiler weighs all its template
// constructors at every call, which takes longer than the rest of most methods. Here it does so once.
template <typename T> T moved(T &value) { return static_cast<T &&>(value); }

// For the same reason, these make the ranges that each op needs.
inline ::mlir::ValueRange operandsOf(::mlir::Operation *op) { return op->getOperands(); }

inline ::mlir::RegionRange regionsOf(::mlir::Operation *op) { return op->getRegions(); }

inline ::mlir::RegionRange noRegions() { return {}; }

// A pair has many template constructors too, so this is the one place that calls them.
inline std::pair<unsigned, unsigned> singleAt(unsigned index) { return {index, 1}; }

// Any typed value converts from these, with no `cast` template.
inline ::mlir::detail::ValueImpl *operandAt(::mlir::Operation *op, unsigned index) {
  return op->getOperand(index).getImpl();
}

inline ::mlir::detail::ValueImpl *resultAt(::mlir::Operation *op, unsigned index) {
  return ::mlir::Value(op->getResult(index)).getImpl();
}

inline ::mlir::StringAttr nameIn(const ::mlir::OperationName &name, unsigned index) {
  return name.getAttributeNames()[index];
}

inline ::mlir::StringAttr nameAt(::mlir::Operation *op, unsigned index) {
  return nameIn(op->getName(), index);
}

template <typename Range> Range valuesIn(Range &values, const std::pair<unsigned, unsigned> &span) {
  auto first = std::next(values.begin(), span.first);
  return {first, std::next(first, span.second)};
}

inline ::mlir::OperandRange operandsIn(::mlir::Operation *op,
                                       const std::pair<unsigned, unsigned> &span) {
  ::mlir::OperandRange all = op->getOperands();
  return valuesIn(all, span);
}

inline ::mlir::ResultRange resultsIn(::mlir::Operation *op,
                                     const std::pair<unsigned, unsigned> &span) {
  ::mlir::ResultRange all = op->getResults();
  return valuesIn(all, span);
}

// `Same` is T, but depends on a template's parameter. The compiler then checks the code that uses it
// only when that template is instantiated.
template <typename T, typename Parameter> struct Deferred { using Same = T; };

template <typename T, typename Wanted> using IfSame = std::enable_if_t<std::is_same_v<T, Wanted>>;

template <typename Range>
::llvm::detail::ValueOfRange<Range> valueAt(Range &values, unsigned index) {
  return *std::next(values.begin(), index);
}

template <typename Range>
auto frontOrNull(Range range) {
  return range.empty() ? decltype(range.front())(nullptr) : range.front();
}

// MLIR has renamed both the type that points to any op's properties and the method that finds them.
using RawProperties = decltype(std::declval<::mlir::OperationState &>().getRawProperties());

template <typename Adaptor> typename Adaptor::Properties copyOrDefault(RawProperties raw) {
  using Properties = typename Adaptor::Properties;
  return raw ? *raw.template as<Properties *>() : Properties{};
}

template <typename Op>
auto findProperties(Op *op, int) -> decltype(op->getRawPropertiesStorageUnsafe()) {
  return op->getRawPropertiesStorageUnsafe();
}
template <typename Op> void *findProperties(Op *op, long) {
  return op->getPropertiesStorageUnsafe().template as<void *>();
}

inline void *propertiesOf(::mlir::Operation *op) { return findProperties(op, 0); }

// An adaptor without attributes has no context to make its op's name in.
inline std::optional<::mlir::OperationName> nameIfAny(const char *name,
                                                      ::mlir::DictionaryAttr attributes) {
  if (!attributes)
    return std::nullopt;
  return ::mlir::OperationName(name, attributes.getContext());
}

// MLIR went from listing inherent attributes to walking them. These make each hook from the other.
template <typename Op, typename Stored, typename Visit>
void walkByListing(::mlir::MLIRContext *context, Stored &properties, Visit visit) {
  ::mlir::NamedAttrList list;
  Op::populateInherentAttrs(context, properties, list);
  for (::mlir::NamedAttribute entry : list) {
    ::mlir::Attribute value = entry.getValue();
    visit(entry.getName().getValue(), value);
    if (value != entry.getValue())
      Op::setInherentAttr(properties, entry.getName(), value);
  }
}

template <typename Op, typename Stored>
void listByWalking(::mlir::MLIRContext *context, Stored &properties, ::mlir::NamedAttrList &list) {
  Op::walkInherentAttrs(context, properties, [&](::llvm::StringRef name, ::mlir::Attribute &value) {
    list.append(name, value);
  });
}
