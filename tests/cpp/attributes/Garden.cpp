#include "Driver.h"

using namespace mlir;

namespace garden {
template <typename T>
struct Perennial : AttributeTrait::TraitBase<T, Perennial> {};

struct Fixed {
  explicit Fixed(int value) : value(value) {}
  bool operator==(const Fixed &other) const { return value == other.value; }
  int value;
};

// It has no hash_value.
struct Corner {
  bool operator==(const Corner &other) const { return x == other.x && y == other.y; }
  int x, y;
};

namespace detail {
struct Posts : TypeStorage {
  using KeyTy = int;
  explicit Posts(int count) : count(count) {}
  bool operator==(int key) const { return key == count; }
  static Posts *construct(TypeStorageAllocator &allocator, int key) {
    return new (allocator.allocate<Posts>()) Posts(key);
  }
  int count;
};
} // namespace detail
} // namespace garden

template <>
struct llvm::hashing::detail::is_hashable_data<garden::Corner> : std::true_type {};

#include "AttrInterfaces.h.inc"
#ifdef SINCE_21
#include "GardenAttrConstraints.h.inc"
#endif
#include "GardenDialect.h.inc"
#include "GardenEnums.h.inc"
#ifdef SINCE_20
#include "GardenTypeConstraints.h.inc"
#endif
#include "ShedDialect.h.inc"
#include "TypeInterfaces.h.inc"
#define GET_ATTRDEF_CLASSES
#include "GardenAttrs.h.inc"
#define GET_ATTRDEF_CLASSES
#include "ShedAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "GardenTypes.h.inc"

namespace garden {
static ParseResult parseCorner(AsmParser &parser, Corner &corner) {
  return failure(parser.parseInteger(corner.x) || parser.parseInteger(corner.y));
}
static void printCorner(AsmPrinter &printer, Corner corner) {
  printer << corner.x << " " << corner.y;
}

static ParseResult parseDoubled(AsmParser &parser, int &value) {
  ParseResult result = parser.parseInteger(value);
  value *= 2;
  return result;
}
static void printDoubled(AsmPrinter &printer, int value) { printer << value / 2; }

static ParseResult parseOffset(AsmParser &parser, int &value, int base, int extra) {
  ParseResult result = parser.parseInteger(value);
  value += base + extra;
  return result;
}
static void printOffset(AsmPrinter &printer, int value, int base, int extra) {
  printer << value - base - extra;
}

static OptionalParseResult parseStarred(AsmParser &parser, std::optional<int> &value) {
  if (parser.parseOptionalStar())
    return std::nullopt;
  return parser.parseInteger(value.emplace());
}
static void printStarred(AsmPrinter &printer, std::optional<int> value) { printer << '*' << *value; }

static ParseResult parseBits(AsmParser &parser, int &bits, IntegerType type) {
  bits = type.getWidth();
  return parser.parseKeyword("all");
}
static void printBits(AsmPrinter &printer, int, IntegerType) { printer << "all"; }

/// Succeeds without a value for `none`.
static ParseResult parseFixed(AsmParser &parser, FailureOr<Fixed> &fixed) {
  int value;
  if (!parser.parseOptionalKeyword("none"))
    return success();
  if (parser.parseInteger(value))
    return failure();
  fixed = Fixed(value);
  return success();
}
static void printFixed(AsmPrinter &printer, Fixed fixed) { printer << fixed.value; }

static FailureOr<std::string> parsePercent(AsmParser &parser) {
  return FieldParser<std::string>::parse(parser);
}
} // namespace garden

#include "AttrInterfaces.cpp.inc"
#ifdef SINCE_21
#include "GardenAttrConstraints.cpp.inc"
#endif
#include "GardenDialect.cpp.inc"
#include "GardenEnums.cpp.inc"
#ifdef SINCE_20
#include "GardenTypeConstraints.cpp.inc"
#endif
#include "ShedDialect.cpp.inc"
#include "TypeInterfaces.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "GardenAttrs.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "ShedAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "GardenTypes.cpp.inc"

namespace garden {
using EmitError = function_ref<InFlightDiagnostic()>;

// Storage classes must find a hash function that is declared after them.
static llvm::hash_code hash_value(Fixed fixed) { return fixed.value; }

LogicalResult TreeAttr::verify(EmitError emitError, int height, StringRef) {
  return height > 0 ? success() : emitError() << "a tree must have a height";
}
Attribute TreeAttr::get(MLIRContext *context, double) { return SunAttr::get(context); }
int TreeAttr::getHeightAfter(int years) const { return getHeight() + years; }
int TreeAttr::getSeasons() { return 4; }
int TreeAttr::getLight() const { return 20; }

#ifdef SINCE_21
using inner::most::HandmadeAttrStorage;
HandmadeAttrStorage *HandmadeAttrStorage::construct(AttributeStorageAllocator &allocator, KeyTy &&key) {
  return new (allocator.allocate<HandmadeAttrStorage>()) HandmadeAttrStorage(std::get<0>(key));
}
#endif
Attribute HandmadeAttr::parse(AsmParser &parser, Type) {
  int value;
  if (parser.parseLess() || parser.parseInteger(value) || parser.parseGreater())
    return {};
  return get(parser.getContext(), value);
}
void HandmadeAttr::print(AsmPrinter &printer) const { printer << "< " << getValue() << " >"; }

LogicalResult BedType::verify(EmitError emitError, unsigned width, unsigned length, FloatType) {
  return width <= length ? success() : emitError() << "a bed is longer than it is wide";
}
unsigned BedType::getArea() const { return getWidth() * getLength(); }
int FenceType::getPosts() const { return getImpl()->count; }

void GardenDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "GardenAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "GardenTypes.cpp.inc"
      >();
  auto takesNothing = [](EmitError emitError, ArrayRef<Attribute> arguments) -> LogicalResult {
    return arguments.empty() ? success() : emitError() << "a weed takes nothing";
  };
  registerDynamicAttr(DynamicAttrDefinition::get("weed", this, takesNothing));
  registerDynamicType(DynamicTypeDefinition::get("weed", this, takesNothing));
}

void shed::ShedDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "ShedAttrs.cpp.inc"
      >();
}

template <typename... Values>
static void show(const Values &...values) {
  ((llvm::outs() << values << "; "), ...) << "\n";
}

static void probeBuilders(ModuleOp module) {
  MLIRContext *context = module.getContext();
  Builder builder(context);
  ScopedDiagnosticHandler handler(context, [](Diagnostic &error) { show(error); });
  auto emit = [&] { return module.emitError(); };
  show(TreeAttr::get(context), TreeAttr::get(context, char(2)), TreeAttr::get(context, 2.0));
  show(TreeAttr::get(builder.getStringAttr("acer")), TreeAttr::getChecked(emit, context, char(0)));
  show(TreeAttr::getChecked(emit, builder.getStringAttr("acer")));
  show(TreeAttr::getChecked(module.getLoc(), context, -1, StringRef("acer")));
  show(PotType::get(context, {SoilType::get(context)}), GateType::get(context, 4).getKey());
  show(GateType::name, GateType::dialectName, TreeAttr::name, TreeAttr::getMnemonic());
  context->loadDialect<shed::ShedDialect>();
  show(shed::ToolAttr::get(context, 3).getWeight());
}

static void probeStorage(ModuleOp module) {
  MLIRContext *context = module.getContext();
  std::string name = "acer";
  TreeAttr tree = TreeAttr::get(context, 1, name);
  name[0] = 'x';
  show(tree.getLatinName(), tree == TreeAttr::get(context, 1, "acer"));
  show(tree == TreeAttr::get(context, 1, name), tree == TreeAttr::get(context, 2, "acer"));
  auto numbers = [&](unsigned width) { return NumbersAttr::get(context, APInt(width, 1), {1}, true); };
  show(numbers(8) == numbers(8), numbers(8) == numbers(16));
  Type pot = PotType::get(context, {IndexType::get(context)}, tree);
  pot.walk([](Attribute inner) { show(inner); }, [](Type inner) { show(inner); });
  show(pot.replace([&](IndexType) -> Type { return NoneType::get(context); }));
}

static void probeTraits(ModuleOp module) {
  Builder builder(module.getContext());
  TreeAttr tree = TreeAttr::get(module.getContext());
  Growing growing = tree;
  show(growing.getPrice(), growing.getHeightAfter(2), growing.getSeasons(), growing.getWater());
  show(growing.getLight(), growing.getRoots(), growing.getHeight(), tree.getWater());
  show(tree.getAge(), tree.hasTrait<Perennial>());
  show(Sized(BedType::get(module.getContext(), 2, 3, builder.getF32Type())).getArea());
#ifdef SINCE_20
  show(isSmallInteger(builder.getI8Type()), isSmallInteger(builder.getI16Type()));
#endif
#ifdef SINCE_21
  show(isLabel(builder.getStringAttr("")), isLabel(tree));
#endif
}
} // namespace garden

void registerTest(DialectRegistry &registry) {
  registry.insert<garden::GardenDialect, garden::shed::ShedDialect>();
  registerProbe("builders", garden::probeBuilders);
  registerProbe("storage", garden::probeStorage);
  registerProbe("traits", garden::probeTraits);
}
