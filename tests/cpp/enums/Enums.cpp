#include "Driver.h"

#include "Enums.h.inc"

#include "Enums.cpp.inc"

using namespace mlir;
using namespace town::shop;
using llvm::outs;

template <typename Enum>
static void show(std::optional<Enum> value) {
  if (value)
    outs() << " " << static_cast<uint64_t>(*value) << "=" << *value << "=" << stringifyEnum(*value);
  else
    outs() << " -";
}

template <typename Enum, typename Number>
static void convert(std::optional<Enum> (*fromNumber)(Number)) {
  for (Number number = 0; fromNumber && number < 17; ++number)
    show(fromNumber(number));
  outs() << "\n";
  for (StringRef text : {"", "small", "extra large", "2XL", "last", "Next", "none", " none", "milk",
                         "milk|none", "milk|", "sugar | milk", "sweet, crushed ice", "low,high"})
    show(town::shop::symbolizeEnum<Enum>(text));
  outs() << "\n";
}

static_assert((Extras::Milk | Extras::Sugar) == Extras::Sweet);
static_assert((Extras::All & Extras::Ice) == Extras::Ice);
static_assert((Extras::All ^ Extras::Ice) == Extras::Sweet);
static_assert(~Extras::Sweet == Extras::Ice && ~Wide::Low == Wide::High);
static_assert(bitEnumContainsAll(Extras::All, Extras::Sweet));
static_assert(!bitEnumContainsAll(Extras::Milk, Extras::Sweet));
static_assert(bitEnumContainsAny(Extras::Milk, Extras::Sweet));
static_assert(!bitEnumContainsAny(Extras::Ice, Extras::Sweet));
static_assert(bitEnumClear(Extras::Sweet, Extras::Milk) == Extras::Sugar);
static_assert(bitEnumSet(Extras::Milk, Extras::Sugar) == Extras::Sweet);
static_assert(bitEnumSet(Extras::Sweet, Extras::Sugar, false) == Extras::Milk);
static_assert(getMaxEnumValForSize() == 7 && static_cast<int>(Counted::Next) == 2);

static void convertAll(ModuleOp module) {
  convert<Size, uint32_t>(symbolizeSize);
  convert<Day, uint64_t>(dayFromNumber);
  convert<Counted, uint32_t>(nullptr);
  convert<Extras, uint8_t>(symbolizeExtras);
  convert<Grouped, uint8_t>(symbolizeGrouped);
  convert<Unquoted, uint8_t>(symbolizeUnquoted);
  convert<Quoted, uint8_t>(symbolizeQuoted);
  convert<Access, uint16_t>(symbolizeAccess);
  convert<Wide, uint64_t>(symbolizeWide);

  Extras extras = Extras::Milk;
  ((extras |= Extras::Ice) ^= Extras::Sweet) &= Extras::All;
  DenseMap<Size, int> stock = {{Size::Large, 1}, {Size::_2XL, 2}};
  outs() << extras << " " << stock.lookup(Size::_2XL) << " " << lastDay() << " " << Global::Only;

  MLIRContext *context = module.getContext();
  auto size = SizeAttr::get(context, Size::Large);
  outs() << "\n" << size << " " << size.getValue() << " " << ExtrasAttr::get(context, extras) << "\n";
  for (int number = 0; number < 9; ++number)
    for (int width : {8, 32}) {
      Attribute attribute = IntegerAttr::get(IntegerType::get(context, width), number);
      outs() << isa<SizeAttr>(attribute) << isa<ExtrasAttr>(attribute) << isa<GlobalAttr>(attribute);
    }
  outs() << "\n";
}

namespace {
/// Reads `#enum.Size<small>` as a string of what was parsed, and `#enum.maybeSize<>` as an optional.
struct EnumDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EnumDialect)
  EnumDialect(MLIRContext *context) : Dialect("enum", context, TypeID::get<EnumDialect>()) {}
  static StringRef getDialectNamespace() { return "enum"; }

  template <typename Field>
  Attribute parseAs(AsmParser &parser) const {
    FailureOr<Field> field = FieldParser<Field>::parse(parser);
    if (failed(field) || parser.parseGreater())
      return {};
    std::string text;
    llvm::raw_string_ostream(text) << *field;
    return StringAttr::get(getContext(), text);
  }

  template <typename Enum>
  Attribute parseAs(AsmParser &parser, bool isOptional) const {
    return isOptional ? parseAs<std::optional<Enum>>(parser) : parseAs<Enum>(parser);
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    StringRef name;
    if (parser.parseKeyword(&name) || parser.parseLess())
      return {};
    bool isOptional = name.consume_front("maybe");
    return name == "Size"       ? parseAs<Size>(parser, isOptional)
           : name == "Extras"   ? parseAs<Extras>(parser, isOptional)
           : name == "Unquoted" ? parseAs<Unquoted>(parser, isOptional)
                                : parseAs<Wide>(parser, isOptional);
  }
};
} // namespace

void registerTest(DialectRegistry &registry) {
  registry.insert<EnumDialect>();
  registerProbe("convert", convertAll);
}
