using ::llvm::ArrayRef;
using ::llvm::LogicalResult;
using ::llvm::MutableArrayRef;
using ::llvm::StringRef;
using ::mlir::Attribute;
using ::mlir::InFlightDiagnostic;
using ::mlir::Operation;
using ::mlir::Type;
using EmitError = ::llvm::function_ref<InFlightDiagnostic()>;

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

enum Arity { Single, Optional, Variadic };

// One declared operand, result, region or successor.
template <typename T> struct Group {
  const char *name;
  Arity arity;
  const Constraint<T> *constraint;
  // The attribute that splits a variadic of variadics.
  const char *splitBy;
};

// An attribute class.
struct Storage {
  // Fails if the value is of another class.
  bool (*assign)(Attribute *slot, Attribute value);
  StringRef (*name)();
};

template <typename T> [[maybe_unused]] bool assignAs(Attribute *slot, Attribute value) {
  T converted = value ? ::llvm::dyn_cast<T>(value) : T();
  if (value && !converted)
    return false;
  *static_cast<T *>(slot) = converted;
  return true;
}

template <typename T> constexpr Storage storageOf = {assignAs<T>, ::llvm::getTypeName<T>};

struct AttributeInfo {
  StringRef name;
  const Storage *storage;
  bool isRequired;
  const Constraint<Attribute> *constraint;
  // The entry of the attribute that the op declares at this entry's position.
  unsigned declaredHere;
};

struct OpInfo {
  StringRef name;
  ArrayRef<Group<Type>> operands, results;
  ArrayRef<Group<::mlir::Region &>> regions;
  ArrayRef<Group<::mlir::Block *>> successors;
  // Sorted by name.
  ArrayRef<AttributeInfo> attributes;
  // Null if the op keeps its attributes in a dictionary.
  Attribute *(*findSlot)(void *properties, unsigned index);

  Attribute *slot(const void *properties, unsigned index) const {
    return findSlot(const_cast<void *>(properties), index);
  }

  Attribute value(const void *properties, ::mlir::DictionaryAttr dictionary, unsigned index) const {
    if (findSlot)
      return *slot(properties, index);
    return dictionary ? dictionary.get(attributes[index].name) : Attribute();
  }
};

// The start and length of a group among `total` values. Without stored `sizes`, all groups of
// variable length are equally long.
inline std::pair<unsigned, unsigned> locate(const ArrayRef<Group<Type>> &groups, unsigned index,
                                            unsigned total, const int32_t *sizes) {
  unsigned start = 0;
  if (sizes) {
    for (unsigned i = 0; i != index; ++i)
      start += sizes[i];
    return {start, unsigned(sizes[index])};
  }
  unsigned variable = 0;
  for (const Group<Type> &group : groups)
    variable += group.arity != Single;
  unsigned fixed = groups.size() - variable;
  unsigned each = variable && total > fixed ? (total - fixed) / variable : 0;
  for (unsigned i = 0; i != index; ++i)
    start += groups[i].arity == Single ? 1 : each;
  return {start, groups[index].arity == Single ? 1u : each};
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
