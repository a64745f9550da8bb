// The dialect of Formats.td, in one library with that of Kinds.td.

#include "Kinds.cpp"

#include "FormatsDialect.h.inc"
#include "FormatsEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "FormatsAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "FormatsTypes.h.inc"

using namespace mlir::formats;

static FailureOr<APFloat> parseReal(AsmParser &parser) {
  double value;
  if (parser.parseFloat(value))
    return failure();
  return APFloat(value);
}

static ParseResult parseSizes(AsmParser &parser, SmallVector<int> &sizes) {
  auto parseOne = [&] { return parser.parseInteger(sizes.emplace_back()); };
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseOne);
}

static void printSizes(AsmPrinter &printer, ArrayRef<int> sizes) { printer << '[' << sizes << ']'; }

static ParseResult parseSecret(AsmParser &parser, int &value) { return parser.parseInteger(value); }

static void printSecret(AsmPrinter &printer, int value) { printer << value; }

Attribute KeyedAttr::parse(AsmParser &parser, Type) {
  int count;
  if (parser.parseLess() || parser.parseKeyword("item_count") || parser.parseEqual() ||
      parser.parseInteger(count) || parser.parseGreater())
    return {};
  return get(parser.getContext(), count);
}

void KeyedAttr::print(AsmPrinter &printer) const { printer << "<item_count = " << getItemCount() << '>'; }

// Each dialect's generated code has static functions of these names.
#define generatedAttributeParser parseFormatsAttribute
#define generatedAttributePrinter printFormatsAttribute
#define generatedTypeParser parseFormatsType
#define generatedTypePrinter printFormatsType

#include "FormatsDialect.cpp.inc"
#include "FormatsEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "FormatsAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "FormatsTypes.cpp.inc"

void FormatsDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "FormatsAttrs.cpp.inc"
      >();
  addTypes<PairType>();
}

/// What the `get` of the class with this name gives, if it is one of these.
template <typename... Classes> static Attribute getOneOf(StringRef name, Argument all) {
  Attribute made;
  auto isNamed = [&](StringRef mnemonic) { return name.equals_insensitive(mnemonic.str() + "Attr"); };
  ((isNamed(Classes::getMnemonic()) && (made = all.call(&Classes::get))) || ...);
  return made;
}

extern "C" {
MlirContext formatsCreateContext() {
  auto *context = new MLIRContext(MLIRContext::Threading::DISABLED);
  context->loadDialect<KindsDialect, FormatsDialect>();
  return wrap(context);
}

/// Like `kindsExpected`, for the classes of both dialects.
MlirAttribute formatsExpected(MlirContext context, const char *name, const char *arguments) {
  llvm::json::Value json = llvm::cantFail(llvm::json::parse(arguments));
  Argument all{unwrap(context), json};
  if (StringRef(name) == "PairType")
    return wrap(TypeAttr::get(all.call(&PairType::get)));
  Attribute made = getOneOf<
#define GET_ATTRDEF_LIST
#include "FormatsAttrs.cpp.inc"
      >(name, all);
  return made ? wrap(made) : kindsExpected(context, name, arguments);
}
}
