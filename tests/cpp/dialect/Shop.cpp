#include "Driver.h"

#include "DepotDialect.h.inc"
#include "ShopDialect.h.inc"
#ifdef SINCE_22
#include "ShopDialectInterfaces.h.inc"
#endif

#include "DepotDialect.cpp.inc"
#include "ShopDialect.cpp.inc"

using namespace mlir;
using llvm::outs;
using town::shop::ShopDialect;

#ifdef SINCE_22
namespace {
struct Van : town::Delivery {
  explicit Van(Dialect *dialect) : Delivery(dialect) {}
  void announce() const override { outs() << "van\n"; }
#ifdef SINCE_23
  int wheels(bool withSpare) const override { return 4 + withSpare; }
#endif
};
} // namespace
#endif

#ifdef SINCE_23
static_assert(std::is_abstract_v<town::Delivery>);
int town::Delivery::fare(int miles) const { return 2 * miles; }
#endif

void town::DepotDialect::initialize() {}

void ShopDialect::initialize() {
#ifdef SINCE_22
  addInterfaces<Van>();
#endif
}

// Each hook shows that it was called.
ShopDialect::~ShopDialect() { llvm::errs() << "closing\n"; }

Attribute ShopDialect::parseAttribute(DialectAsmParser &parser, Type) const {
  return parser.parseKeyword("yes") ? Attribute() : UnitAttr::get(getContext());
}
void ShopDialect::printAttribute(Attribute, DialectAsmPrinter &) const {}

Type ShopDialect::parseType(DialectAsmParser &parser) const {
  return parser.parseKeyword("count") ? Type() : IndexType::get(getContext());
}
void ShopDialect::printType(Type, DialectAsmPrinter &) const {}

void ShopDialect::getCanonicalizationPatterns(RewritePatternSet &) const { outs() << "patterns\n"; }

Operation *ShopDialect::materializeConstant(OpBuilder &, Attribute value, Type, Location) {
  outs() << "materialize " << value << "\n";
  return nullptr;
}

void *ShopDialect::getRegisteredInterfaceForOp(TypeID, OperationName name) {
  outs() << "fallback for " << name << "\n";
  return nullptr;
}

LogicalResult ShopDialect::verifyOperationAttribute(Operation *op, NamedAttribute attribute) {
  if (attribute.getName() == getMaxPriceAttrHelper().getName() &&
      !getMaxPriceAttrHelper().isAttrPresent(op))
    return op->emitError("the price is no integer");
  return success();
}

LogicalResult ShopDialect::verifyRegionArgAttribute(Operation *, unsigned region, unsigned index,
                                                    NamedAttribute) {
  outs() << "argument " << region << " " << index << "\n";
  return success();
}

LogicalResult ShopDialect::verifyRegionResultAttribute(Operation *, unsigned region,
                                                       unsigned index, NamedAttribute) {
  outs() << "result " << region << " " << index << "\n";
  return success();
}

static void callHooks(ModuleOp module) {
  Dialect *dialect = module.getContext()->getLoadedDialect(ShopDialect::getDialectNamespace());
  OpBuilder builder(module);
  NamedAttribute attribute = builder.getNamedAttr("shop.sale", builder.getUnitAttr());
  dialect->materializeConstant(builder, attribute.getValue(), {}, module.getLoc());
  dialect->getRegisteredInterfaceForOp({}, module->getName());
  (void)dialect->verifyRegionArgAttribute(module, 1, 2, attribute);
  (void)dialect->verifyRegionResultAttribute(module, 3, 4, attribute);

#ifdef SINCE_22
  auto *delivery = dialect->getRegisteredInterface<town::Delivery>();
  delivery->announce();
  outs() << delivery->days(250) << "\n";
#endif
#ifdef SINCE_23
  outs() << delivery->wheels(true) << " " << delivery->fare(3) << "\n";
#endif
  outs() << ShopDialect::openingHour() << "\n";
  for (Dialect *loaded : module.getContext()->getLoadedDialects())
    outs() << loaded->getNamespace() << " " << isa<ExtensibleDialect>(loaded) << "\n";
}

static void startSale(ModuleOp module) {
  auto *dialect = module.getContext()->getLoadedDialect<ShopDialect>();
#ifdef SINCE_23
  const
#endif
  ShopDialect::MaxPriceAttrHelper price = dialect->getMaxPriceAttrHelper();
  outs() << ShopDialect::SaleAttrHelper::getNameStr() << "\n";
  module.walk([&](Operation *op) {
    if (!price.isAttrPresent(op))
      return;
    outs() << price.getName() << " " << price.getAttr(op) << "\n";
    price.removeAttr(op);
    dialect->getSaleAttrHelper().setAttr(op, UnitAttr::get(op->getContext()));
  });
}

void registerTest(DialectRegistry &registry) {
  registry.insert<ShopDialect>();
  registerProbe("hooks", callHooks);
  registerProbe("sale", startSale);
}
