// What MLIR keeps for a registered op: one class for all ops, which a table tells apart.
using ::llvm::ArrayRef, ::llvm::LogicalResult, ::llvm::StringRef;
using ::mlir::Attribute, ::mlir::NamedAttrList, ::mlir::OpaqueProperties, ::mlir::OpFoldResult;
using ::mlir::Operation, ::mlir::OperationName, ::mlir::TypeID, ::mlir::detail::InterfaceMap;
using Constants = ArrayRef<Attribute>;
using Folded = ::llvm::SmallVectorImpl<OpFoldResult>;
using EmitError = ::llvm::function_ref<::mlir::InFlightDiagnostic()>;

using Check = LogicalResult (*)(Operation *);
using Fold = LogicalResult (*)(Operation *, Constants, Folded &);
using AddInterface = void (InterfaceMap::*)();
using Parse = ::mlir::ParseResult (*)(::mlir::OpAsmParser &, ::mlir::OperationState &);
using Print = void (*)(Operation *, ::mlir::OpAsmPrinter &);
using AddPatterns = void (*)(::mlir::RewritePatternSet &, ::mlir::MLIRContext *);
using AddDefaults = void (*)(const OperationName &, NamedAttrList &);

// All but `id` are null if the trait has no such thing.
struct TraitTable {
  TypeID (*id)();
  Check verify, verifyRegions;
  Fold fold;
  AddInterface addInterface;
};

struct PropertyTable {
  int size;
  void (*construct)(void *, const void *original);
  void (*destroy)(void *);
  void (*assign)(void *, const void *);
  bool (*areEqual)(void *, void *);
  ::llvm::hash_code (*hash)(void *);
  void (*addDefaults)(void *, OperationName);
  std::optional<Attribute> (*get)(void *, ::mlir::MLIRContext *, StringRef);
  void (*set)(void *, ::mlir::StringAttr, Attribute);
  void (*list)(void *, ::mlir::MLIRContext *, NamedAttrList &);
  LogicalResult (*verify)(OperationName, NamedAttrList &, EmitError);
  LogicalResult (*fromAttribute)(void *, Attribute, EmitError);
  Attribute (*toAttribute)(void *, ::mlir::MLIRContext *);
};

struct OpTable {
  StringRef name;
  TypeID (*id)();
  ArrayRef<TraitTable> traits;
  Parse parse;
  AddPatterns addPatterns;
  AddDefaults addDefaults;
  // From here on, null if the op has no such thing of its own.
  Check verify, verifyRegions;
  Fold fold;
  Print print;
  const PropertyTable *properties;
};

class Model : public OperationName::Impl {
public:
  LLVM_ATTRIBUTE_NOINLINE Model(::mlir::Dialect *owner, const OpTable &table)
      : Impl(table.name, owner, table.id(), interfacesOf(table)), own(table),
        properties(table.properties) {
    for (const TraitTable &trait : own.traits) {
      traitIds.push_back(trait.id());
      addIfAny(checks, trait.verify);
      addIfAny(regionChecks, trait.verifyRegions);
      addIfAny(folds, trait.fold);
    }
    addIfAny(checks, own.verify);
    addIfAny(regionChecks, own.verifyRegions);
  }
  LLVM_ATTRIBUTE_NOINLINE ~Model() override {}

  bool hasTrait(TypeID wanted) final {
    for (TypeID id : traitIds)
      if (id == wanted)
        return true;
    return false;
  }
  LogicalResult verifyInvariants(Operation *op) final { return runAll(checks, op); }
  LogicalResult verifyRegionInvariants(Operation *op) final { return runAll(regionChecks, op); }

  // The traits get their turn unless the op's own folder has replaced it.
  LogicalResult foldHook(Operation *op, Constants operands, Folded &results) final {
    LogicalResult outcome = own.fold ? own.fold(op, operands, results) : ::llvm::failure();
    if (outcome.succeeded() && !results.empty())
      return outcome;
    for (Fold fold : folds)
      if (fold(op, operands, results).succeeded())
        return ::llvm::success();
    return outcome;
  }

  OperationName::ParseAssemblyFn getParseAssemblyFn() final { return own.parse; }
  void printAssembly(Operation *op, ::mlir::OpAsmPrinter &printer, StringRef elided) final {
    if (!own.print)
      return Printing::print(op, printer, elided);
    Printing::printOpName(op, printer, elided);
    own.print(op, printer);
  }
  void getCanonicalizationPatterns(::mlir::RewritePatternSet &patterns,
                                   ::mlir::MLIRContext *context) final {
    own.addPatterns(patterns, context);
  }
  void populateDefaultAttrs(const OperationName &opName, NamedAttrList &list) final {
    own.addDefaults(opName, list);
  }

  int getOpPropertyByteSize() final { return properties ? properties->size : 0; }
  void initProperties(OperationName opName, OpaqueProperties to, OpaqueProperties from) final {
    if (properties)
      properties->construct(raw(to), raw(from));
    populateDefaultProperties(opName, to);
  }
  void populateDefaultProperties(OperationName opName, OpaqueProperties stored) final {
    if (properties)
      properties->addDefaults(raw(stored), opName);
  }
  void deleteProperties(OpaqueProperties stored) final {
    if (properties)
      properties->destroy(raw(stored));
  }
  void copyProperties(OpaqueProperties to, OpaqueProperties from) final {
    if (properties)
      properties->assign(raw(to), raw(from));
  }
  bool compareProperties(OpaqueProperties left, OpaqueProperties right) final {
    return !properties || properties->areEqual(raw(left), raw(right));
  }
  ::llvm::hash_code hashProperties(OpaqueProperties stored) final {
    return properties ? properties->hash(raw(stored)) : ::llvm::hash_code(0);
  }
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties stored, Attribute value,
                                      EmitError emitError) final {
    if (properties)
      return properties->fromAttribute(raw(stored), value, emitError);
    return emitError() << "this operation does not support properties";
  }
  Attribute getPropertiesAsAttr(Operation *op) final {
    return properties ? properties->toAttribute(raw(op), op->getContext()) : Attribute();
  }

  // Without properties, an op's own attributes are among the discardable ones.
  std::optional<Attribute> getInherentAttr(Operation *op, StringRef key) final {
    if (properties)
      return properties->get(raw(op), op->getContext(), key);
    return op->getDiscardableAttr(key);
  }
  void setInherentAttr(Operation *op, ::mlir::StringAttr key, Attribute value) final {
    if (properties)
      return properties->set(raw(op), key, value);
    op->setDiscardableAttr(key, value);
  }
  void populateInherentAttrs(Operation *op, NamedAttrList &list) final {
    if (properties)
      properties->list(raw(op), op->getContext(), list);
  }
  LogicalResult verifyInherentAttrs(OperationName opName, NamedAttrList &list,
                                    EmitError emitError) final {
    return properties ? properties->verify(opName, list, emitError) : ::llvm::success();
  }

private:
  struct Printing : ::mlir::OpState {
    using OpState::print;
    using OpState::printOpName;
  };

  static void *raw(OpaqueProperties stored) { return stored.as<void *>(); }
  static void *raw(Operation *op) { return raw(op->getPropertiesStorageUnsafe()); }

  static InterfaceMap interfacesOf(const OpTable &table) {
    InterfaceMap map;
    for (const TraitTable &trait : table.traits)
      if (trait.addInterface)
        (map.*trait.addInterface)();
    return map;
  }
  template <typename T> static void addIfAny(::llvm::SmallVector<T> &all, T hook) {
    if (hook)
      all.push_back(hook);
  }
  static LogicalResult runAll(const ::llvm::SmallVector<Check> &all, Operation *op) {
    for (Check check : all)
      if (check(op).failed())
        return ::llvm::failure();
    return ::llvm::success();
  }

  const OpTable &own;
  const PropertyTable *properties;
  ::llvm::SmallVector<TypeID> traitIds;
  ::llvm::SmallVector<Check> checks, regionChecks;
  ::llvm::SmallVector<Fold> folds;
};
