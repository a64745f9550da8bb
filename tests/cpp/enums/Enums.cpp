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
static_assert(~Extras::Sweet == Extras::Ice);
#ifdef SINCE_21
static_assert(~Wide::Low == Wide::High);
#endif
static_assert(bitEnumContainsAll(Extras::All, Extras::Sweet));
static_assert(!bitEnumContainsAll(Extras::Milk, Extras::Sweet));
static_assert(bitEnumContainsAny(Extras::Milk, Extras::Sweet));
static_assert(!bitEnumContainsAny(Extras::Ice, Extras::Sweet));
static_assert(bitEnumClear(Extras::Sweet, Extras::Milk) == Extras::Sugar);
static_assert(bitEnumSet(Extras::Milk, Extras::Sugar) == Extras::Sweet);
static_assert(bitEnumSet(Extras::Sweet, Extras::Sugar, false) == Extras::Milk);
static_assert(getMaxEnumValForSize() == 7 && static_cast<int>(Counted::Next) == 2);

#ifndef SINCE_22
// Users of these releases write the operators that assign.
static Extras &operator|=(Extras &a, Extras b) { return a = a | b; }
static Extras &operator^=(Extras &a, Extras b) { return a = a ^ b; }
static Extras &operator&=(Extras &a, Extras b) { return a = a & b; }
#endif

static void convertAll(ModuleOp module) {
  convert<Size, uint32_t>(symbolizeSize);
  convert<Day, uint64_t>(dayFromNumber);
  convert<Counted, uint32_t>(nullptr);
  convert<Extras, uint8_t>(symbolizeExtras);
  convert<Grouped, uint8_t>(symbolizeGrouped);
  convert<Quoted, uint8_t>(symbolizeQuoted);
#ifdef SINCE_21
  convert<Unquoted, uint8_t>(symbolizeUnquoted);
  convert<Access, uint16_t>(symbolizeAccess);
  convert<Wide, uint64_t>(symbolizeWide);
#endif
#ifdef SINCE_23
  convert<Tiny, uint8_t>(symbolizeTiny);
  convert<Slim, uint16_t>(symbolizeSlim);
  outs() << sizeof(Tiny) << sizeof(Slim) << " " << getMaxEnumValForTiny() << "\n";
#endif
#ifdef SINCE_24
  outs() << detail::HasKeyValueFieldParser<Size>::value << detail::HasKeyValueFieldParser<Wide>::value
         << detail::HasKeyValueFieldParser<Unquoted>::value
         << detail::HasKeyValueFieldParser<std::optional<Size>>::value << "\n";
#endif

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
#ifdef SINCE_20
    if (isOptional)
      return parseAs<std::optional<Enum>>(parser);
#endif
    return parseAs<Enum>(parser);
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    StringRef name;
    if (parser.parseKeyword(&name) || parser.parseLess())
      return {};
    bool isOptional = name.consume_front("maybe");
#ifdef SINCE_21
    if (name == "Unquoted")
      return parseAs<Unquoted>(parser, isOptional);
    if (name == "Wide")
      return parseAs<Wide>(parser, isOptional);
#endif
    return name == "Size" ? parseAs<Size>(parser, isOptional) : parseAs<Extras>(parser, isOptional);
  }
};
} // namespace

void registerTest(DialectRegistry &registry) {
  registry.insert<EnumDialect>();
  registerProbe("convert", convertAll);
}

// No name in the parser hides the enum's namespace.
bool parsesStress(mlir::AsmParser &parser) {
  return mlir::succeeded(mlir::FieldParser<::Word::Stress>::parse(parser));
}
