using ::llvm::ArrayRef;
using ::llvm::LogicalResult;
using ::llvm::MutableArrayRef;
using ::llvm::StringRef;
using ::mlir::Attribute;
using ::mlir::InFlightDiagnostic;
using ::mlir::Operation;
using ::mlir::Type;
using EmitError = ::llvm::function_ref<InFlightDiagnostic()>;

using Names = ::std::initializer_list<::llvm::StringRef>;

inline bool isAmong(Names names, ::llvm::StringRef wanted) {
  for (::llvm::StringRef name : names)
    if (name == wanted)
      return true;
  return false;
}

template <typename T> struct Constraint {
  bool (*holds)(Operation *, T);
  const char *summary;
  // In place of `summary`, if that has {{expressions}} in it.
  void (*describe)(InFlightDiagnostic &, Operation *, T);

  void explain(InFlightDiagnostic &error, Operation *op, T subject) const {
    if (describe)
      describe(error, op, subject);
    else
      error << summary;
  }
};

// One declared operand or result.
struct Group {
  const char *name;
  // Whether it is optional or variadic, and how many of the earlier groups are.
  bool isVariable;
  unsigned variableBefore;
};

inline unsigned countVariable(const ArrayRef<Group> &groups) {
  return groups.empty() ? 0 : groups.back().variableBefore + groups.back().isVariable;
}

// Fails if the value is not of the slot's class.
using Assign = bool (*)(Attribute *slot, Attribute value);

template <typename T> [[maybe_unused]] bool assignAs(Attribute *slot, Attribute value) {
  T converted = value ? ::llvm::dyn_cast<T>(value) : T();
  if (value && !converted)
    return false;
  *static_cast<T *>(slot) = converted;
  return true;
}

struct AttributeInfo {
  StringRef name;
  Assign assign;
  bool isRequired;
  const Constraint<Attribute> *constraint;
  // The entry of the attribute that the op declares at this entry's position.
  unsigned declaredHere;
  // Its position in the op's `getAttributeNames`.
  unsigned nameIndex;
};

struct OpInfo {
  StringRef name;
  ArrayRef<Group> operands, results;
  // Sorted by name.
  ArrayRef<AttributeInfo> attributes;
  // Null if the op keeps its attributes in a dictionary.
  Attribute *(*findSlot)(void *properties, unsigned index);

  Attribute *slot(const void *properties, unsigned index) const {
    return findSlot(const_cast<void *>(properties), index);
  }
};

// The start and length of a group among `total` values. Without stored `sizes`, all groups of
// variable length are equally long.
inline std::pair<unsigned, unsigned> locate(const ArrayRef<Group> &groups, unsigned index,
                                            unsigned total, const int32_t *sizes) {
  if (sizes) {
    unsigned start = 0;
    for (unsigned i = 0; i != index; ++i)
      start += sizes[i];
    return {start, unsigned(sizes[index])};
  }
  unsigned variable = countVariable(groups), fixed = groups.size() - variable;
  unsigned each = variable && total > fixed ? (total - fixed) / variable : 0;
  unsigned before = groups[index].variableBefore;
  return {index - before + before * each, groups[index].isVariable ? each : 1u};
}

LLVM_ATTRIBUTE_NOINLINE
inline ::mlir::MutableOperandRange mutableOperands(const OpInfo &info, Operation *op,
                                                   unsigned index, const int32_t *sizes) {
  auto [start, length] = locate(info.operands, index, op->getNumOperands(), sizes);
  if (!sizes)
    return ::mlir::MutableOperandRange(op, start, length);
  ::mlir::NamedAttribute stored(
      op->getName().getAttributeNames().back(),
      ::mlir::DenseI32ArrayAttr::get(op->getContext(), {sizes, info.operands.size()}));
  ::mlir::MutableOperandRange::OperandSegment segment(index, stored);
  return ::mlir::MutableOperandRange(op, start, length, segment);
}

LLVM_ATTRIBUTE_NOINLINE
inline void nameResults(const OpInfo &info, Operation *op, const int32_t *sizes,
                        ::llvm::function_ref<void(::mlir::Value, StringRef)> setName) {
  for (unsigned i = 0; i != info.results.size(); ++i) {
    auto [start, length] = locate(info.results, i, op->getNumResults(), sizes);
    if (length)
      setName(op->getResult(start), info.results[i].name);
  }
}
