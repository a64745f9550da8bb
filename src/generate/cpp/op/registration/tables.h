// Fills the tables from an op's class. A function is instantiated only where a pointer to one that
// exists will not do.

// Only for use in decltype.
Operation *anOp();
Constants someConstants();
Folded &someResults();
::mlir::OpAsmPrinter &aPrinter();

template <typename T, typename = void>
constexpr Check verifierOf = ::mlir::op_definition_impl::verifyTrait<T>;
template <typename T>
constexpr Check verifierOf<T, decltype(void(Check{T::verifyTrait}))> = T::verifyTrait;

template <typename T, typename = void> constexpr Check checkOf = nullptr;
template <typename T>
constexpr Check checkOf<T, decltype(void(T::verifyTrait(anOp())))> = verifierOf<T>;

template <typename T, typename = void>
constexpr Check regionVerifierOf = ::mlir::op_definition_impl::verifyRegionTrait<T>;
template <typename T>
constexpr Check regionVerifierOf<T, decltype(void(Check{T::verifyRegionTrait}))> =
    T::verifyRegionTrait;

template <typename T, typename = void> constexpr Check regionCheckOf = nullptr;
template <typename T>
constexpr Check regionCheckOf<T, decltype(void(T::verifyRegionTrait(anOp())))> =
    regionVerifierOf<T>;

template <typename T, typename = void> constexpr Fold foldOf = nullptr;
template <typename T>
constexpr Fold foldOf<T, decltype(void(T::foldTrait(anOp(), someConstants())))> =
    ::mlir::op_definition_impl::foldTrait<T>;
template <typename T>
constexpr Fold foldOf<T, decltype(void(T::foldTrait(anOp(), someConstants(), someResults())))> =
    ::mlir::op_definition_impl::foldTrait<T>;

// Most ops have `InferTypeOpInterface`. Its methods are static, so they need no functions that
// forward to them, which are slow to compile for their many ranges.
template <typename X, typename I> struct InferenceModel : I::Concept {
  using Interface = I;
  InferenceModel()
      : I::Concept{X::inferReturnTypes, X::refineReturnTypes, X::isCompatibleReturnTypes} {}
};

template <typename X, typename Usual, typename I, typename = void> struct ModelFor {
  using Type = Usual;
};
template <typename X, typename Usual, typename I>
struct ModelFor<X, Usual, I,
                decltype(std::enable_if_t<std::is_same_v<I, ::mlir::InferTypeOpInterface>>(),
                         void(typename I::Concept{X::inferReturnTypes, X::refineReturnTypes,
                                                  X::isCompatibleReturnTypes}))> {
  using Type = InferenceModel<X, I>;
};

template <typename T, typename X, typename = void> constexpr AddInterface interfaceOf = nullptr;
template <typename T, typename X>
constexpr AddInterface interfaceOf<T, X, decltype(void(T::getInterfaceID()))> =
    &InterfaceMap::insertModels<
        typename ModelFor<X, typename T::ModelT, typename T::ModelT::Interface>::Type>;

template <template <typename> class T, typename X>
constexpr TraitTable traitOf = {TypeID::get<T>, checkOf<T<X>>, regionCheckOf<T<X>>, foldOf<T<X>>,
                                interfaceOf<T<X>, X>};

// The commonest traits that count an op's parts only forward one check to MLIR's library.
template <template <typename> class T, Check check>
constexpr TraitTable onlyChecks = {TypeID::get<T>, check, nullptr, nullptr, nullptr};
namespace common = ::mlir::OpTrait;
template <typename X>
constexpr TraitTable traitOf<common::ZeroRegions, X> =
    onlyChecks<common::ZeroRegions, common::impl::verifyZeroRegions>;
template <typename X>
constexpr TraitTable traitOf<common::ZeroSuccessors, X> =
    onlyChecks<common::ZeroSuccessors, common::impl::verifyZeroSuccessors>;
template <typename X>
constexpr TraitTable traitOf<common::OneResult, X> =
    onlyChecks<common::OneResult, common::impl::verifyOneResult>;
template <typename X>
constexpr TraitTable traitOf<common::OneOperand, X> =
    onlyChecks<common::OneOperand, common::impl::verifyOneOperand>;

// An op that folds to its own result has changed in place.
inline LogicalResult keepFolded(OpFoldResult folded, Operation *op, Folded &results) {
  if (folded && ::llvm::dyn_cast<::mlir::Value>(folded) != op->getResult(0))
    results.push_back(folded);
  return ::llvm::success(bool(folded));
}

template <typename Void, typename X, typename... Args> constexpr bool hasFold = false;
template <typename X, typename... Args>
constexpr bool hasFold<decltype(void(X().fold(std::declval<Args>()...))), X, Args...> = true;

// Calls the members of op X, whose friend it is.
template <typename X> struct Calls {
  static LogicalResult verify(Operation *op) { return X(op).verify(); }
  static LogicalResult verifyRegions(Operation *op) { return X(op).verifyRegions(); }
  static void print(Operation *op, ::mlir::OpAsmPrinter &printer) { X(op).print(printer); }
  static ::mlir::ParseResult parse(::mlir::OpAsmParser &parser, ::mlir::OperationState &state) {
    return X::parse(parser, state);
  }
  static void addPatterns(::mlir::RewritePatternSet &patterns, ::mlir::MLIRContext *context) {
    X::getCanonicalizationPatterns(patterns, context);
  }
  static void addDefaults(const OperationName &name, NamedAttrList &list) {
    X::populateDefaultAttrs(name, list);
  }

  template <typename Given> static Given argument(Operation *op, const Constants &operands) {
    if constexpr (std::is_same_v<Given, Constants>)
      return operands;
    else
      return Given(operands, X(op));
  }
  template <typename Given>
  static LogicalResult foldOne(Operation *op, Constants operands, Folded &results) {
    return keepFolded(X(op).fold(argument<Given>(op, operands)), op, results);
  }
  template <typename Given>
  static LogicalResult foldAll(Operation *op, Constants operands, Folded &results) {
    return X(op).fold(argument<Given>(op, operands), results);
  }
  static constexpr Fold folder() {
    using Adaptor = typename X::FoldAdaptor;
    constexpr bool hasOneResult = std::is_base_of_v<::mlir::OpTrait::OneResult<X>, X>;
    if constexpr (hasOneResult && hasFold<void, X, Adaptor>)
      return foldOne<Adaptor>;
    else if constexpr (hasOneResult && hasFold<void, X, Constants>)
      return foldOne<Constants>;
    else if constexpr (hasFold<void, X, Adaptor, Folded &>)
      return foldAll<Adaptor>;
    else if constexpr (hasFold<void, X, Constants, Folded &>)
      return foldAll<Constants>;
    else
      return nullptr;
  }
};

// Calls the members of op X for its properties P. It is a friend too.
template <typename X, typename P> struct PropertyCalls {
  static void construct(void *to, const void *from) {
    from ? new (to) P(*static_cast<const P *>(from)) : new (to) P();
  }
  static void destroy(void *p) { static_cast<P *>(p)->~P(); }
  static void assign(void *to, const void *from) {
    *static_cast<P *>(to) = *static_cast<const P *>(from);
  }
  static bool areEqual(void *left, void *right) {
    return *static_cast<P *>(left) == *static_cast<P *>(right);
  }
  static ::llvm::hash_code hash(void *p) { return X::computePropertiesHash(*static_cast<P *>(p)); }
  static void addDefaults(void *p, OperationName name) {
    X::populateDefaultProperties(name, *static_cast<P *>(p));
  }
  static std::optional<Attribute> get(void *p, ::mlir::MLIRContext *context, StringRef key) {
    return X::getInherentAttr(context, *static_cast<P *>(p), key);
  }
  static void set(void *p, ::mlir::StringAttr key, Attribute value) {
    X::setInherentAttr(*static_cast<P *>(p), key, value);
  }
  static void list(void *p, ::mlir::MLIRContext *context, NamedAttrList &to) {
    X::populateInherentAttrs(context, *static_cast<P *>(p), to);
  }
  static LogicalResult verify(OperationName name, NamedAttrList &given, EmitError emit) {
    return X::verifyInherentAttrs(name, given, emit);
  }
  static LogicalResult fromAttribute(void *p, Attribute value, EmitError emit) {
    return X::setPropertiesFromAttr(*static_cast<P *>(p), value, emit);
  }
  static Attribute toAttribute(void *p, ::mlir::MLIRContext *context) {
    return X::getPropertiesAsAttr(context, *static_cast<P *>(p));
  }
  static constexpr PropertyTable table = {sizeof(P), construct,     destroy,    assign, areEqual,
                                          hash,      addDefaults,   get,        set,    list,
                                          verify,    fromAttribute, toAttribute};
};

template <typename X, typename P>
constexpr const PropertyTable *propertyTableOf = &PropertyCalls<X, P>::table;
template <typename X>
constexpr const PropertyTable *propertyTableOf<X, ::mlir::EmptyProperties> = nullptr;

template <typename Member>
using IfInherited = std::enable_if_t<std::is_same_v<Member, LogicalResult (::mlir::OpState::*)()>>;

template <typename X, typename = void> constexpr Check ownCheckOf = Calls<X>::verify;
template <typename X> constexpr Check ownCheckOf<X, IfInherited<decltype(&X::verify)>> = nullptr;

template <typename X, typename = void> constexpr Check ownRegionCheckOf = Calls<X>::verifyRegions;
template <typename X>
constexpr Check ownRegionCheckOf<X, IfInherited<decltype(&X::verifyRegions)>> = nullptr;

template <typename X, typename = void> constexpr Print printerOf = nullptr;
template <typename X>
constexpr Print printerOf<X, decltype(void(X().print(aPrinter())))> = Calls<X>::print;

template <typename X, typename = void> constexpr Parse parserOf = Calls<X>::parse;
template <typename X> constexpr Parse parserOf<X, decltype(void(Parse{X::parse}))> = X::parse;

template <typename X, typename = void> constexpr AddPatterns patternsOf = Calls<X>::addPatterns;
template <typename X>
constexpr AddPatterns patternsOf<X, decltype(void(AddPatterns{X::getCanonicalizationPatterns}))> =
    X::getCanonicalizationPatterns;

template <typename X, typename = void> constexpr AddDefaults defaultsOf = Calls<X>::addDefaults;
template <typename X>
constexpr AddDefaults defaultsOf<X, decltype(void(AddDefaults{X::populateDefaultAttrs}))> =
    X::populateDefaultAttrs;

template <typename Base> struct Hooks;
template <typename X, template <typename> class... Traits> struct Hooks<::mlir::Op<X, Traits...>> {
  static_assert(sizeof(X) == sizeof(::mlir::Op<X, Traits...>),
                "Op class shouldn't define new data members");

  static constexpr TraitTable traits[] = {traitOf<Traits, X>...};
  static constexpr OpTable table = {
      X::getOperationName(),
      TypeID::get<X>,
      {traits, sizeof...(Traits)},
      parserOf<X>,
      patternsOf<X>,
      defaultsOf<X>,
      ownCheckOf<X>,
      ownRegionCheckOf<X>,
      Calls<X>::folder(),
      printerOf<X>,
      propertyTableOf<X, typename X::template InferredProperties<X>>};
};
