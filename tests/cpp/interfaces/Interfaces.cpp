#include "Driver.h"

#include "AttrInterfaces.h.inc"
#include "OpInterfaces.h.inc"
#include "TypeInterfaces.h.inc"

#include "OpInterfaces.cpp.inc"
#include "TypeInterfaces.cpp.inc"
namespace town::shop {
#include "AttrInterfaces.cpp.inc"
}

using namespace mlir;
using namespace town::shop;
using llvm::outs;

namespace {
/// Implements the interfaces itself, through their traits.
struct ItemOp : Op<ItemOp, Priced::Trait, Discounted::Trait, Cleared::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ItemOp)
  using Op::Op;
#ifdef SINCE_22
  using Priced::Trait<ItemOp>::price;
#endif
  static StringRef getOperationName() { return "shop.item"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  int price() { return (*this)->getAttrOfType<IntegerAttr>("price").getInt(); }
  static int tax(int net) { return net / 5; }
  int stock() { return 12; }
  int ordered() { return 6; }
};

struct SackType : Type::TypeBase<SackType, Type, TypeStorage, Named::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SackType)
  using Base::Base;
  static constexpr StringLiteral name = "shop.sack";
  int weight() const { return 25; }
};

/// Implements an interface for an op of another dialect, and replaces one overload.
struct PricedModule : Priced::FallbackModel<PricedModule> {
  int price(Operation *) const { return 100; }
#if defined(SINCE_23)
  int price(Operation *, int count) const { return 90 * count; }
#else
  int price_1(Operation *, int count) const { return 90 * count; }
#endif
  unsigned outputs(Operation *, int) const { return 0; }
  unsigned ports(Operation *) const { return 0; }
  int stock(Operation *) const { return 0; }
  int ordered(Operation *) const { return 1; }
  unsigned inputs(Operation *) const { return 0; }
  void take(Operation *, std::unique_ptr<int> &, const char *) const {}
  static int tax(int) { return 0; }
  static StringRef label() { return "all"; }
  static int floor() { return 50; }
};

/// Takes the default implementations.
struct NamedInteger : Named::ExternalModel<NamedInteger, IntegerType> {
  int weight(Type type) const { return type.getIntOrFloatBitWidth() - 1; }
  bool isIndex(Type) const { return false; }
};
struct TaggedUnit : Tagged::ExternalModel<TaggedUnit, UnitAttr> {};
struct SealedUnit : Sealed::ExternalModel<SealedUnit, UnitAttr> {};

struct ShopDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ShopDialect)
  static StringRef getDialectNamespace() { return "shop"; }
  ShopDialect(MLIRContext *context) : Dialect("shop", context, TypeID::get<ShopDialect>()) {
    addOperations<ItemOp>();
    addTypes<SackType>();
    ModuleOp::attachInterface<PricedModule>(*context);
    IntegerType::attachInterface<NamedInteger>(*context);
    UnitAttr::attachInterface<TaggedUnit, SealedUnit>(*context);
  }
};
} // namespace

template <typename Handle>
static void showPrices(Handle op) {
  auto coin = std::make_unique<int>();
  op.take(coin, "payment");
#ifdef SINCE_22
  outs() << op.price(3) << " ";
#endif
#ifdef SINCE_23
  outs() << op.stock() << " " << op.ordered() << " ";
#endif
#ifdef SINCE_24
  outs() << op.outputs(2) << " " << op.ports() << " ";
#endif
  outs() << op.label() << " " << op.price() << " " << op.inputs() << " "
         << op.tax(50) << " " << op.floor() << " " << op.twice() << " " << op.tenfold() << " "
         << !coin << "\n";
}

static void callOps(ModuleOp module) {
  module.walk([](Priced op) { showPrices(op); });
  module.walk([](ItemOp item) {
    outs() << item.thrice() << " " << item.tenfold() << " " << isa<Discounted>(*item) << "\n";
    auto cleared = cast<Cleared>(*item);
    showPrices(cleared);
    showPrices<Priced>(cleared);
    outs() << cleared.discount() << "\n";
  });
  Priced none = Cleared();
  outs() << !none << isa<Discounted>(*module) << "\n";
}

static void callTypesAndAttributes(ModuleOp module) {
  Builder builder(module);
  SackType sack = SackType::get(module.getContext());
  outs() << sack.gram() << " " << sack.ton() << "\n";
  Type types[] = {sack, builder.getI32Type(), builder.getI1Type(), builder.getF32Type()};
  for (Type type : types)
    if (auto named = dyn_cast<Named>(type))
      outs() << named.ton() << " " << named.isIndex() << named.shelf(2) << named.aisle() << "\n";

  auto sealed = cast<Sealed>(builder.getUnitAttr());
  Tagged tagged = sealed;
  outs() << sealed.nextTag() << tagged.tag() << isa<Tagged>(builder.getBoolAttr(true)) << "\n";
}

void registerTest(DialectRegistry &registry) {
  registry.insert<ShopDialect>();
  registerProbe("ops", callOps);
  registerProbe("types-and-attributes", callTypesAndAttributes);
}
