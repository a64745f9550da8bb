#include "Driver.h"

#include "Enums.h.inc"
#include "FormatDialect.h.inc"
#include "PlainDialect.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.h.inc"
namespace formats {
class YieldOp;
}
#define GET_OP_CLASSES
#include "FormatOps.h.inc"
#define GET_OP_CLASSES
#include "PlainOps.h.inc"

using namespace mlir;
using namespace formats;
using Operand = OpAsmParser::UnresolvedOperand;
using Delimiter = OpAsmParser::Delimiter;

static OptionalParseResult parseMaybeDoubled(OpAsmParser &parser, IntegerAttr &attr) {
  int half;
  OptionalParseResult result = parser.parseOptionalInteger(half);
  if (result.has_value() && succeeded(*result))
    attr = parser.getBuilder().getI32IntegerAttr(2 * half);
  return result;
}
static ParseResult parseDoubled(OpAsmParser &parser, IntegerAttr &attr) {
  OptionalParseResult result = parseMaybeDoubled(parser, attr);
  return result.has_value() ? *result : parser.emitError(parser.getCurrentLocation(), "no half");
}
static void printDoubled(OpAsmPrinter &printer, Operation *, IntegerAttr attr) {
  printer << attr.getInt() / 2;
}
static void printMaybeDoubled(OpAsmPrinter &printer, GroupsOp op, IntegerAttr attr) {
  printDoubled(printer, op, attr);
}

#ifdef SINCE_20
static ParseResult parseYesNo(OpAsmParser &parser, bool &value, std::string &yes) {
  value = succeeded(parser.parseOptionalKeyword(yes));
  return value ? ParseResult(success()) : parser.parseKeyword("no");
}
static void printYesNo(OpAsmPrinter &printer, Operation *, bool value, StringRef yes) {
  printer << (value ? yes : "no");
}
#endif

static ParseResult parseValues(OpAsmParser &parser, Operand &one, std::optional<Operand> &maybe,
                               SmallVector<Operand, 4> &many,
                               SmallVectorImpl<SmallVector<Operand>> &groups) {
  auto group = [&] { return parser.parseOperandList(groups.emplace_back(), Delimiter::Paren); };
  return failure(parser.parseOperand(one) ||
                 (!parser.parseOptionalPlus() && parser.parseOperand(maybe.emplace())) ||
                 parser.parseOperandList(many, Delimiter::Paren) ||
                 parser.parseCommaSeparatedList(Delimiter::Square, group));
}
static void printValues(OpAsmPrinter &printer, Operation *, Value one, Value maybe,
                        OperandRange many, OperandRangeRange groups) {
  printer << one;
  if (maybe)
    printer << " + " << maybe;
  printer << " (" << many << ") [";
  llvm::interleaveComma(groups, printer, [&](OperandRange group) { printer << "(" << group << ")"; });
  printer << "]";
}

static ParseResult parseTypes(OpAsmParser &parser, Type &one, Type &maybe, SmallVector<Type, 1> &many,
                              SmallVectorImpl<SmallVector<Type>> &groups) {
  auto list = [&](SmallVectorImpl<Type> &types) {
    auto type = [&] { return parser.parseType(types.emplace_back()); };
    return parser.parseCommaSeparatedList(Delimiter::Paren, type);
  };
  auto group = [&] { return list(groups.emplace_back()); };
  return failure(parser.parseType(one) || (!parser.parseOptionalPlus() && parser.parseType(maybe)) ||
                 list(many) || parser.parseCommaSeparatedList(Delimiter::Square, group));
}
static void printTypes(OpAsmPrinter &printer, Operation *, Type one, Type maybe, TypeRange many,
                       TypeRangeRange groups) {
  printer << one;
  if (maybe)
    printer << " + " << maybe;
  printer << " (" << many << ") [";
  llvm::interleaveComma(groups, printer, [&](TypeRange group) { printer << "(" << group << ")"; });
  printer << "]";
}

/// A keyword that must describe what the references hold.
static std::string summary(bool hasOperand, Type one, Type maybe, size_t many, IntegerAttr attr) {
  return "has_" + std::to_string(hasOperand) + std::to_string(one.isIndex()) +
         std::to_string(bool(maybe)) + std::to_string(many) + std::to_string(attr.getInt());
}
static ParseResult parseSummary(OpAsmParser &parser, std::optional<Operand> operand, Type one,
                                Type maybe, SmallVectorImpl<Type> &many, IntegerAttr attr) {
  return parser.parseKeyword(summary(operand.has_value(), one, maybe, many.size(), attr));
}
static void printSummary(OpAsmPrinter &printer, Operation *, Value operand, Type one, Type maybe,
                         TypeRange many, IntegerAttr attr) {
  printer << summary(bool(operand), one, maybe, many.size(), attr);
}

static ParseResult parseDefaulted(OpAsmParser &parser, Type &type, Type usual, MLIRContext *,
                                  StringRef keyword) {
  type = usual;
  return failure(!parser.parseOptionalKeyword(keyword) && parser.parseType(type));
}
static void printDefaulted(OpAsmPrinter &printer, Operation *, Type type, Type usual, MLIRContext *,
                           StringRef keyword) {
  if (type != usual)
    printer << keyword << " " << type;
}

static ParseResult parseDictionary(OpAsmParser &parser, NamedAttrList &attributes) {
  return parser.parseOptionalAttrDict(attributes);
}
static void printDictionary(OpAsmPrinter &printer, Operation *, DictionaryAttr attributes) {
  printer.printOptionalAttrDict(attributes.getValue());
}

static ParseResult parseBlocks(OpAsmParser &parser, Region &body,
                               SmallVectorImpl<std::unique_ptr<Region>> &more, Block *&next,
                               SmallVectorImpl<Block *> &others) {
  more.push_back(std::make_unique<Region>());
  return failure(parser.parseRegion(body) || parser.parseRegion(*more.back()) ||
                 parser.parseSuccessor(next) || parser.parseSuccessor(others.emplace_back()));
}
static void printBlocks(OpAsmPrinter &printer, Operation *, Region &body,
                        MutableArrayRef<Region> more, Block *next, SuccessorRange others) {
  printer.printRegion(body);
  printer.printRegion(more.front());
  printer << next << " " << others.front();
}

static ParseResult parseCount(OpAsmParser &parser, OperationState &state) {
  return parser.parseInteger(state.getOrAddProperties<CustomBlocksOp::Properties>().count);
}
static void printCount(OpAsmPrinter &printer, Operation *, const CustomBlocksOp::Properties &stored) {
  printer << stored.count;
}

#include "Enums.cpp.inc"
#include "FormatDialect.cpp.inc"
#include "PlainDialect.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.cpp.inc"
#define GET_OP_CLASSES
#include "FormatOps.cpp.inc"
#define GET_OP_CLASSES
#include "PlainOps.cpp.inc"

LogicalResult InferOp::inferReturnTypes(MLIRContext *context, std::optional<Location> location,
                                        Adaptor adaptor, SmallVectorImpl<Type> &types) {
  Type content = adaptor.getTo().value_or(adaptor.getA().getType());
  if (content.isIndex())
    return emitOptionalError(location, "an index fits no box");
  types.push_back(BoxType::get(context, content));
  return success();
}

void FormatDialect::initialize() {
  addAttributes<TagAttr, DayAttr>();
  addTypes<BoxType>();
  addOperations<
#define GET_OP_LIST
#include "FormatOps.cpp.inc"
      >();
}

void plain::PlainDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "PlainOps.cpp.inc"
      >();
}

void registerTest(DialectRegistry &registry) {
  registry.insert<FormatDialect, plain::PlainDialect>();
}
