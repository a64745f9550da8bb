#include "Driver.h"

// mlir-tblgen 21 copies the arguments of `create`.
#ifdef SINCE_22
using Steps = std::unique_ptr<int>;
#else
using Steps = std::shared_ptr<int>;
#endif

#include "Dialect.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

// The code of StringProp needs this.
using namespace mlir;

#include "Dialect.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

using namespace town::shop;
using llvm::outs;

// An op has the constructors of `Op`, and passes them on.
struct DerivedOp : AddOp {
  using AddOp::AddOp;
};

template <typename Class> constexpr bool hasConstructorsOfOp() {
  return std::is_default_constructible_v<Class> && std::is_trivially_copyable_v<Class> &&
         std::is_convertible_v<std::nullptr_t, Class> &&
         std::is_constructible_v<Class, Operation *> && std::is_constructible_v<Class, PriceOp> &&
         !std::is_convertible_v<Operation *, Class> && !std::is_convertible_v<PriceOp, Class> &&
         !std::is_constructible_v<Class, Value>;
}
static_assert(hasConstructorsOfOp<AddOp>() && hasConstructorsOfOp<DerivedOp>());

// An adaptor takes only its own op, and deduces the type of its range.
static_assert(!std::is_constructible_v<AddOp::Adaptor, ValueRange, PriceOp>);
static_assert(std::is_same_v<decltype(AddOpGenericAdaptor(ArrayRef<Attribute>(), AddOp())),
                             AddOp::FoldAdaptor>);
static_assert(std::is_base_of_v<AddOp::GenericAdaptor<ValueRange>, AddOpAdaptor>);

void ShopDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
}

Operation *ShopDialect::materializeConstant(OpBuilder &builder, Attribute value, Type,
                                            Location location) {
  return CREATE_AT(PriceOp, builder, location, cast<TypedAttr>(value));
}

LogicalResult SealOp::readProperties(DialectBytecodeReader &reader, OperationState &state) {
  int64_t negated;
  if (failed(reader.readSignedVarInt(negated)))
    return failure();
  state.getOrAddProperties<Properties>().code = -negated;
  return success();
}

void SealOp::writeProperties(DialectBytecodeWriter &writer) {
  writer.writeSignedVarInt(-getProperties().code);
}

void FloorOp::getAsmBlockNames(OpAsmSetBlockNameFn setName) { setName(&getHall().front(), "hall"); }

void FloorOp::getAsmBlockArgumentNames(Region &, OpAsmSetValueNameFn) {}

LogicalResult FloorOp::verify() {
  return getRooms().size() > 2 ? emitOpError("has too many rooms") : success();
}

LogicalResult FloorOp::verifyRegions() {
  return getHall().getNumArguments() ? emitOpError("has a hall with arguments") : success();
}

OpFoldResult PriceOp::fold(FoldAdaptor adaptor) { return adaptor.getValue(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  auto lhs = dyn_cast_or_null<IntegerAttr>(adaptor.getLhs());
  auto rhs = dyn_cast_or_null<IntegerAttr>(adaptor.getRhs());
  return lhs && rhs ? IntegerAttr::get(getType(), lhs.getInt() + rhs.getInt()) : Attribute();
}

LogicalResult AddOp::canonicalize(AddOp op, PatternRewriter &rewriter) {
  if (op.getLhs() != op.getRhs())
    return failure();
  rewriter.replaceOpWithNewOp<MixOp>(op, ValueRange{op.getLhs()}, 2);
  return success();
}

LogicalResult SplitOp::inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor adaptor,
                                        SmallVectorImpl<Type> &types) {
  types.assign(adaptor.getWays(), adaptor.getWhole().getType());
  return success();
}

LogicalResult SplitOp::fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (adaptor.getWays() == 1)
    results.push_back(getWhole());
  return success(!results.empty());
}

void SplitOp::getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) {
  outs() << "patterns of split\n";
}

void MoveOp::build(OpBuilder &builder, OperationState &state, Steps steps,
                   int times) {
  state.addAttribute("steps", builder.getI32IntegerAttr(*steps * times));
  state.addTypes(builder.getIndexType());
}

template <typename Op> ParseResult parseDictionary(OpAsmParser &parser, OperationState &result) {
#ifdef SINCE_21
  return Op::template parseProperties<Op>(parser, result);
#else
  Attribute given;
  auto &stored = result.getOrAddProperties<typename Op::Properties>();
  auto emit = [&] { return parser.emitError(parser.getNameLoc()); };
  return failure(parser.parseLess() || parser.parseAttribute(given) || parser.parseGreater() ||
                 failed(Op::setPropertiesFromAttr(stored, given, emit)));
#endif
}

ParseResult SignOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseDictionary<SignOp>(parser, result);
}

void SignOp::print(OpAsmPrinter &printer) {
  printer << " <" << getPropertiesAsAttr(getContext(), getProperties()) << ">";
}

ParseResult RackOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseDictionary<RackOp>(parser, result);
}

void RackOp::print(OpAsmPrinter &printer) {
  printer << " <" << getPropertiesAsAttr(getContext(), getProperties()) << ">";
}

static void showTypes(StringRef label, ValueRange values) {
  outs() << label << ":";
  for (Value value : values)
    outs() << " " << value.getType();
  outs() << "\n";
}

static void read(OrderOp op) {
  OrderOp::Adaptor adaptor(op);
  outs() << op.getCustomer().getType().getWidth() << " " << op.getReceipt().getType() << " "
         << bool(op.getTip()) << bool(adaptor.getTip()) << bool(op.getVoucher()) << op.getUrgent()
         << adaptor.getUrgent() << " " << op.getNote().value_or("none") << "\n";
  showTypes("items", op.getItems());
  showTypes("items", adaptor.getItems());
  showTypes("change", op.getChange());
  for (OperandRange bag : op.getBags())
    showTypes("bag", bag);
  for (ValueRange bag : adaptor.getBags())
    showTypes("bag", bag);
  for (StringRef name : {"operand_segment_sizes", "resultSegmentSizes", "note", "other"})
    outs() << op->getInherentAttr(name).value_or(UnitAttr::get(op.getContext())) << "\n";
}

static void read(SwapOp op) {
  showTypes("given", op.getGiven());
  showTypes("fee", {op.getFee(), op.getFeeMutable().get(), SwapOp::Adaptor(op).getFee()});
  showTypes("taken", SwapOp::Adaptor(op).getTaken());
  showTypes("unnamed", op.getODSResults(1));
}

static void read(LabelOp op) {
  LabelOp::Adaptor adaptor(op->getOperands(), op->getAttrDictionary(), op.getProperties());
  outs() << op.getFont() << " " << op.getPoints() << " " << op.getPointsAttr() << " "
         << adaptor.getPointsAttr() << " " << op.getCopies().value_or(0) << " "
         << op.getTextAttrName() << " " << op.materializeDerivedAttributes() << " "
         << op.isDerivedAttribute("length") << op.isDerivedAttribute("text") << "\n";
  llvm::interleaveComma(LabelOp::getAttributeNames(), outs());
  ScopedDiagnosticHandler show(op.getContext(), [](Diagnostic &error) { outs() << error << "\n"; });
  LabelOp::Properties broken = op.getProperties();
  auto verify = [&] {
    outs() << succeeded(LabelOp::Adaptor({}, {}, broken).verify(op.getLoc())) << "\n";
  };
  verify();
  broken.aisle = Builder(op).getI64IntegerAttr(0);
  verify();
  broken.setCopies(broken.getLimit());
  verify();
  broken.text = nullptr;
  verify();
}

static void read(TillOp op) {
  TillOp::Properties copy = op.getProperties();
  auto compare = [&] {
    outs() << (copy == op.getProperties()) << (copy != op.getProperties())
           << (op.computePropertiesHash(copy) == op->hashProperties()) << "\n";
  };
#ifdef SINCE_20
  outs() << op.getCash() << " " << op.getCoins().size() << " " << TillOp::Adaptor(op).getDesk()
         << " " << op.getClerk().value_or(-1) << " " << op.getOpen() << "\n";
#endif
  compare();
  copy.setCash(copy.getCash() + 1);
  compare();
}

static void read(MoveOp op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  cast<MemoryEffectOpInterface>(*op).getEffects(effects);
  for (MemoryEffects::EffectInstance &effect : effects)
    outs() << isa<MemoryEffects::Read>(effect.getEffect())
           << isa<MemoryEffects::Write>(effect.getEffect()) << bool(effect.getValue())
           << effect.getEffectOnFullRegion() << " " << effect.getStage() << " "
           << effect.getSymbolRef() << " " << effect.getResource()->getName() << " "
           << effect.getParameters() << "\n";
  outs() << op.stock() << " " << MoveOp::motto() << "\n";
}

static void read(FloorOp op) {
  outs() << op.getRooms().size() << FloorOp::Adaptor(op).getRooms().size()
         << (&FloorOp::Adaptor(op).getHall() == &op.getHall()) << succeeded(op.verifyInvariants())
         << op->hasTrait<OpTrait::NoTerminator>() << op->hasTrait<OpTrait::IsTerminator>() << "\n";
}

static void read(LeaveOp op) {
  outs() << op.getDoor()->getNumArguments() << op.getWindows().size() << "\n";
}

static void readAll(ModuleOp module) {
  module.walk([](Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case<OrderOp, SwapOp, LabelOp, TillOp, MoveOp, FloorOp, LeaveOp>(
            [](auto typed) { read(typed); });
  });
}

static void changeAll(ModuleOp module) {
  Builder builder(module);
  module.walk([&](OrderOp op) {
    op.getTipMutable().clear();
    if (!op.getItems().empty())
      op.getItemsMutable().append(op.getItems().front());
    if (!op.getBags().empty())
      op.getBagsMutable()[0].clear();
    op.setUrgent(!op.getUrgent());
    showRemoved(op.removeNoteAttr());
    op->setAttr("resultSegmentSizes", builder.getDenseI32ArrayAttr({1}));
  });
  module.walk([&](LabelOp op) {
    op.setText("new");
    op.setLimitAttr(builder.getI32IntegerAttr(99));
    op.setCopies(op.getCopies() ? std::nullopt : std::optional<uint32_t>(5));
    op.setPoints(8);
    op->setAttr("bold", builder.getStringAttr("of the wrong class"));
    op.getSizeMutable().clear();
  });
#ifdef SINCE_20
  module.walk([](TillOp op) {
    op.setCoins({5, 10});
    op.setClerk(std::nullopt);
  });
#endif
  module.walk([&](AwningOp op) { op->setAttr("colour", builder.getStringAttr("red")); });
}

static void visitAll(ModuleOp module) {
#ifdef SINCE_24
  static_assert(OrderOp::odsIndex_change == 1);
  Builder builder(module);
  module.walk([&](Operation *op) {
    op->getName().walkInherentAttrs(op, [&](StringRef name, Attribute &value) {
      outs() << name << " = " << value << "\n";
      if (name == "note" || name == "bold")
        value = builder.getStringAttr("visited");
      if (name == "operandSegmentSizes")
        value = builder.getDenseI32ArrayAttr({});
    });
  });
#endif
  module.walk([](Operation *op) { outs() << op->getAttrDictionary() << "\n"; });
}

static void buildAll(ModuleOp module) {
  module.getContext()->loadDialect<ShopDialect>();
  Location loc = module.getLoc();
  auto b = ImplicitLocOpBuilder::atBlockEnd(loc, module.getBody());
  Type i32 = b.getI32Type(), f32 = b.getF32Type();
  Value one = CREATE(PriceOp, b, b.getI32IntegerAttr(1));
  Value yes = CREATE_AT(PriceOp, b, loc, b.getI1Type(), b.getBoolAttr(true));
  Value half = CREATE(PriceOp, b, ValueRange{}, b.getNamedAttr("value", b.getF32FloatAttr(0.5)));
  Value sum = CREATE(AddOp, b, one, one);
  CREATE(AddOp, b, TypeRange{i32}, ValueRange{one, sum});
  CREATE(AddOp, b, ValueRange{one, sum}, b.getNamedAttr("extra", b.getUnitAttr()));

  SmallVector<Value> bag = {yes, yes};
  CREATE(OrderOp, b, i32, TypeRange{f32, f32}, Type(), one, half, {}, {bag, {}, bag}, nullptr, true);
  CREATE(OrderOp, b, i32, TypeRange{}, b.getF16Type(), one, {}, {}, {}, b.getStringAttr("n"),
                  UnitAttr());
  CREATE(LabelOp, b, Value(), "defaults", 3, nullptr, 4);
  CREATE(LabelOp, b, Value(), "given", 3, b.getI32IntegerAttr(2), 4, "serif", 9, true);
  CREATE(LabelOp, b, Value(), b.getStringAttr("attrs"), b.getI32IntegerAttr(3), nullptr,
         b.getI64IntegerAttr(4), StringAttr());
#ifdef SINCE_20
  CREATE(TillOp, b, 10, {1, 2}, nullptr);
#else
  CREATE(TillOp, b, TypeAttr::get(f32));
#endif
#ifdef SINCE_21
  TillOp::Properties till{};
  till.setClerk(3);
  CREATE(TillOp, b, TypeRange{}, ValueRange{}, till, b.getNamedAttr("extra", b.getUnitAttr()));
  CREATE(WeighOp, b, ValueRange{one}, WeighOp::Properties{});
  CREATE(SampleOp, b, ValueRange{}, SampleOp::Properties{TypeAttr::get(i32)});
#endif
#ifdef SINCE_24
  // What a list of attributes leaves in the state, before MLIR creates the op from it.
  for (StringRef name : {"extra", "cash", "currency"}) {
    OperationState state(loc, TillOp::getOperationName());
    state.getOrAddProperties<TillOp::Properties>().setDesk("kept");
    Attribute value = name == "cash" ? Attribute(b.getI64IntegerAttr(5)) : TypeAttr::get(f32);
    TillOp::build(b, state, TypeRange{}, ValueRange{}, b.getNamedAttr(name, value));
    outs() << state.attributes.getDictionary(b.getContext()) << "\n";
    static_cast<OpBuilder &>(b).create(state);
  }
#endif

  CREATE(WeighOp, b, half);
  CREATE(SplitOp, b, half, 3);
  CREATE(SplitOp, b, ValueRange{one}, b.getNamedAttr("ways", b.getI32IntegerAttr(2)));
  CREATE(MixOp, b, ValueRange{half, half}, b.getI32IntegerAttr(1));
  CREATE(MixOp, b, ValueRange{one}, b.getNamedAttr("speed", b.getI32IntegerAttr(1)));
  CREATE(SampleOp, b, ValueRange{}, b.getNamedAttr("kind", TypeAttr::get(f32)));
  CREATE(WrapOp, b, ValueRange{yes}, half, yes, one);
#ifndef WITH_REFERENCE
  // mlir-tblgen gets these types wrong, so only a failure may show in the output.
  for (ValueRange ribbons : {ValueRange(), ValueRange(bag)}) {
    WrapOp wrap = CREATE(WrapOp, b, ribbons, half, Value(), one);
    if (wrap.getParcel().getType() == f32 && wrap.getTag().getType() == i32)
      wrap.erase();
  }
#endif
  CREATE(MoveOp, b, ValueRange{}, FlatSymbolRefAttr());
  CREATE(MoveOp, b, std::make_unique<int>(21));

  for (FloorOp floor : {CREATE(FloorOp, b, 1), CREATE(FloorOp, b, TypeRange{}, {}, {}, 4)})
    for (Region &region : floor->getRegions())
      region.emplaceBlock();
}

void registerTest(DialectRegistry &registry) {
  registry.insert<ShopDialect>();
  registerProbe("read", readAll);
  registerProbe("change", changeAll);
  registerProbe("visit", visitAll);
  registerProbe("build", buildAll);
}
