#include "Driver.h"

#include "Dialect.h.inc"
#include "DialectInterfaces.h.inc"
#include "Enums.h.inc"
#include "Interfaces.h.inc"
#include "PlainDialect.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

using namespace mlir;
using namespace beyond;
using llvm::outs;

static OptionalParseResult parseMaybe(AsmParser &parser, int &value) {
  return parser.parseOptionalInteger(value);
}
static void printMaybe(AsmPrinter &printer, int value) { printer << value; }

static ParseResult parseOffset(AsmParser &parser, int &value, int base) {
  ParseResult result = parser.parseInteger(value);
  value += base;
  return result;
}
static void printOffset(AsmPrinter &printer, int value, int base) { printer << value - base; }

static OptionalParseResult parsePerBag(OpAsmParser &parser, IntegerAttr &total,
                                       ArrayRef<SmallVector<OpAsmParser::UnresolvedOperand>> bags) {
  int each;
  OptionalParseResult result = parser.parseOptionalInteger(each);
  if (result.has_value() && succeeded(*result))
    total = parser.getBuilder().getI32IntegerAttr(each * bags.size());
  return result;
}
static void printPerBag(OpAsmPrinter &printer, Operation *, IntegerAttr total,
                        OperandRangeRange bags) {
  printer << total.getInt() / bags.size();
}

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#include "Interfaces.cpp.inc"
#include "PlainDialect.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

void BeyondDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Attrs.cpp.inc"
      >();
  addOperations<PickOp, MakeOp, ScopeOp, JumpOp, CheckOp, WithinOp, TiedOp, ClausesOp, BagsOp,
                StartsOp>();
}

void plain::PlainDialect::initialize() { addOperations<SizedOp>(); }

LogicalResult plain::SizedOp::inferReturnTypes(MLIRContext *context, std::optional<Location>,
                                               Adaptor adaptor, SmallVectorImpl<Type> &types) {
  types.push_back(IntegerType::get(context, adaptor.getBase() + adaptor.getRight().size()));
  return success();
}

static void showAll(ModuleOp module) {
  auto *dialect = module.getContext()->getOrLoadDialect<BeyondDialect>();
  outs() << *symbolizeTone("gray") << " " << stringifyTone(Tone::Odd) << "\n"
         << uint64_t(Wide::Top) << " " << stringifyWide(Wide::Top | Wide::Mid) << "\n";

  struct Polite : Greeter {
    explicit Polite(Dialect *dialect) : Greeter(dialect) {}
  };
  outs() << Polite(dialect).later() << "\n";
  dialect->getMarkAttrHelper().removeAttr(module);

  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  Value value = PickOp::create(b, b.getF32FloatAttr(1), b.getIndexAttr(2)).getR();
  MakeOp::create(b, value, 5);
  MakeOp made = MakeOp::create(b, value, TypeAttr());
  outs() << made.twice() << " " << cast<Counted>(*made).count(0) << "\n";
  ScopeOp::create(b, ValueRange{}, b.getNamedAttr("kind", TypeAttr::get(b.getF16Type())));
}

void registerTest(DialectRegistry &registry) {
  registry.insert<BeyondDialect, plain::PlainDialect>();
  registerProbe("show", showAll);
}
