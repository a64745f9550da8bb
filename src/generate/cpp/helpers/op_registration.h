// What MLIR registers for an op.
using ::llvm::ArrayRef, ::llvm::LogicalResult, ::mlir::OpFoldResult, ::mlir::Operation;
using ::mlir::detail::InterfaceMap;
using Constants = ArrayRef<::mlir::Attribute>;
using Folded = ::llvm::SmallVectorImpl<OpFoldResult>;

using Check = LogicalResult (*)(Operation *);
using Fold = LogicalResult (*)(Operation *, Constants, Folded &);
using AddInterface = void (InterfaceMap::*)();

// Only for use in decltype.
Operation *anOp();
Constants someConstants();
Folded &someResults();
void acceptCheck(Check);

// What trait T adds to each hook. Most add nothing, and then no function is instantiated.
template <typename T, typename = void>
constexpr Check verifierOf = ::mlir::op_definition_impl::verifyTrait<T>;
template <typename T>
constexpr Check verifierOf<T, decltype(acceptCheck(&T::verifyTrait))> = &T::verifyTrait;

template <typename T, typename = void> constexpr Check checkOf = nullptr;
template <typename T>
constexpr Check checkOf<T, decltype(void(T::verifyTrait(anOp())))> = verifierOf<T>;

template <typename T, typename = void> constexpr Check regionCheckOf = nullptr;
template <typename T>
constexpr Check regionCheckOf<T, decltype(void(T::verifyRegionTrait(anOp())))> =
    ::mlir::op_definition_impl::verifyRegionTrait<T>;

template <typename T, typename = void> constexpr Fold foldOf = nullptr;
template <typename T>
constexpr Fold foldOf<T, decltype(void(T::foldTrait(anOp(), someConstants())))> =
    ::mlir::op_definition_impl::foldTrait<T>;
template <typename T>
constexpr Fold foldOf<T, decltype(void(T::foldTrait(anOp(), someConstants(), someResults())))> =
    ::mlir::op_definition_impl::foldTrait<T>;

template <typename T, typename = void> constexpr AddInterface interfaceOf = nullptr;
template <typename T>
constexpr AddInterface interfaceOf<T, decltype(void(T::getInterfaceID()))> =
    &InterfaceMap::insertModels<typename T::ModelT>;

inline bool allHold(const Check *checks, size_t count, Operation *op) {
  for (size_t i = 0; i != count; ++i)
    if (checks[i] && checks[i](op).failed())
      return false;
  return true;
}

inline InterfaceMap mapOf(const AddInterface *adders, size_t count) {
  InterfaceMap map;
  for (size_t i = 0; i != count; ++i)
    if (adders[i])
      (map.*adders[i])();
  return map;
}

// The traits get their turn unless the op's own folder, which ended in `own`, has replaced it.
inline LogicalResult foldFurther(const Fold *folds, size_t count, LogicalResult own, Operation *op,
                                 Constants operands, Folded &results) {
  if (own.succeeded() && !results.empty())
    return own;
  for (size_t i = 0; i != count; ++i)
    if (folds[i] && folds[i](op, operands, results).succeeded())
      return ::llvm::success();
  return own;
}

// An op that folds to its own result has changed in place.
inline LogicalResult keepFolded(OpFoldResult folded, Operation *op, Folded &results) {
  if (folded && ::llvm::dyn_cast<::mlir::Value>(folded) != op->getResult(0))
    results.push_back(folded);
  return ::llvm::success(bool(folded));
}

template <typename Void, typename X, typename... Args> constexpr bool hasFold = false;
template <typename X, typename... Args>
constexpr bool hasFold<decltype(void(X().fold(std::declval<Args>()...))), X, Args...> = true;

template <typename X, typename = void> constexpr bool hasPrint = false;
template <typename X>
constexpr bool hasPrint<X, decltype(void(X().print(std::declval<::mlir::OpAsmPrinter &>())))> = true;

struct Printing : ::mlir::OpState {
  using OpState::print;
  using OpState::printOpName;
};

template <typename Base> struct Hooks;
template <typename X, template <typename> class... Traits> struct Hooks<::mlir::Op<X, Traits...>> {
  static_assert(sizeof(X) == sizeof(::mlir::Op<X, Traits...>),
                "Op class shouldn't define new data members");

  static constexpr bool (*hasTrait)(::mlir::TypeID) =
      ::mlir::op_definition_impl::hasTrait<Traits...>;

  static InterfaceMap interfaces() {
    static constexpr AddInterface adders[] = {interfaceOf<Traits<X>>...};
    return mapOf(adders, sizeof...(Traits));
  }

  static LogicalResult verify(Operation *op) {
    static constexpr Check checks[] = {checkOf<Traits<X>>...};
    if (!allHold(checks, sizeof...(Traits), op))
      return ::llvm::failure();
    return X(op).verify();
  }

  static LogicalResult verifyRegions(Operation *op) {
    static constexpr Check checks[] = {regionCheckOf<Traits<X>>...};
    if (!allHold(checks, sizeof...(Traits), op))
      return ::llvm::failure();
    return X(op).verifyRegions();
  }

  static LogicalResult fold(Operation *op, Constants operands, Folded &results) {
    static constexpr Fold folds[] = {foldOf<Traits<X>>...};
    using Adaptor = typename X::FoldAdaptor;
    constexpr bool hasOneResult = std::is_base_of_v<::mlir::OpTrait::OneResult<X>, X>;
    LogicalResult own = ::llvm::failure();
    if constexpr (hasOneResult && hasFold<void, X, Adaptor>)
      own = keepFolded(X(op).fold(Adaptor(operands, X(op))), op, results);
    else if constexpr (hasOneResult && hasFold<void, X, Constants>)
      own = keepFolded(X(op).fold(operands), op, results);
    else if constexpr (hasFold<void, X, Adaptor, Folded &>)
      own = X(op).fold(Adaptor(operands, X(op)), results);
    else if constexpr (hasFold<void, X, Constants, Folded &>)
      own = X(op).fold(operands, results);
    return foldFurther(folds, sizeof...(Traits), own, op, operands, results);
  }

  static void print(Operation *op, ::mlir::OpAsmPrinter &printer, ::llvm::StringRef dialect) {
    if constexpr (hasPrint<X>) {
      Printing::printOpName(op, printer, dialect);
      X(op).print(printer);
    } else {
      Printing::print(op, printer, dialect);
    }
  }
};
