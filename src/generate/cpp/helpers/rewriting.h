using ValueList = ::llvm::SmallVector<::mlir::Value, 4>;

using TypeList = ::llvm::SmallVector<::mlir::Type, 4>;

// Like the other `add` functions, this returns how many it added.
inline int32_t addValues(ValueList &list, ::mlir::ValueRange values) {
  for (::mlir::Value value : values)
    list.push_back(value);
  return values.size();
}

inline int32_t addValue(ValueList &list, ::mlir::Value value) {
  list.push_back(value);
  return 1;
}

inline int32_t addIfPresent(ValueList &list, ::mlir::Value value) {
  return value ? addValue(list, value) : 0;
}

// What a `NativeCodeCall` returns: a value, an op or a range.
template <typename T>
int32_t addReturned(ValueList &list, T &&returned) {
  size_t before = list.size();
  if constexpr (::std::is_convertible_v<T, ::mlir::Value>)
    list.push_back(returned);
  else if constexpr (::std::is_convertible_v<T, ::mlir::Operation *>)
    addValues(list, returned->getResults());
  else
    for (::mlir::Value value : returned)
      list.push_back(value);
  return list.size() - before;
}

inline int32_t addResultTypes(TypeList &list, ::mlir::TypeRange types) {
  for (::mlir::Type type : types)
    list.push_back(type);
  return types.size();
}
inline int32_t addResultTypes(TypeList &list, ::mlir::Type type) {
  list.push_back(type);
  return 1;
}

// Whether an attribute that is there has a class other than `T`.
template <typename T> bool isMisfit(::mlir::Attribute value) { return value && !::llvm::isa<T>(value); }

// Tries both orders of nested `either`s, but each of them only once for an op.
class EitherOrders {
  public:
  using Arms = ::llvm::function_ref<::llvm::LogicalResult(::mlir::OperandRange, ::mlir::OperandRange)>;

  bool match(::mlir::Operation *op, unsigned either, ::mlir::OperandRange a, ::mlir::OperandRange b, Arms arms) {
    Order order = known.lookup({op, either});
    if (order == Untried) {
      ++depth;
      order = arms(a, b).succeeded() ? Straight : arms(b, a).succeeded() ? Swapped : Neither;
      --depth;
      known[{op, either}] = order;
      // A remembered match binds no names, so the outermost `either` walks the winning orders again.
      isBinding = depth == 0 && isStale;
    } else if (order != Neither) {
      isStale = true;
    }
    if (order == Neither || !isBinding)
      return order != Neither;
    return (order == Straight ? arms(a, b) : arms(b, a)).succeeded();
  }

  private:
  enum Order { Untried, Straight, Swapped, Neither };
  ::llvm::SmallDenseMap<::std::pair<::mlir::Operation *, unsigned>, Order, 8> known;
  unsigned depth = 0;
  bool isStale = false, isBinding = false;
};
