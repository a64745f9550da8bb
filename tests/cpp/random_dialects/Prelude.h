// What a random dialect's code needs. It is precompiled once for each MLIR.

#include "Driver.h"

#include "mlir/Bytecode/BytecodeImplementation.h"

/// Each program defines this.
void addRules(mlir::RewritePatternSet &patterns);

// MLIR wraps five hooks of each op in `unique_function`s, which take longer to compile than the op.
// An op with LEAN_HOOKS hands plain functions to MLIR's model. It does not fold.
namespace lean {
inline mlir::LogicalResult fold(mlir::Operation *, llvm::ArrayRef<mlir::Attribute>,
                                llvm::SmallVectorImpl<mlir::OpFoldResult> &) {
  return mlir::failure();
}

template <typename Base> struct Hooks;
template <typename Op, template <typename> class... Traits> struct Hooks<mlir::Op<Op, Traits...>> {
  static constexpr auto hasTrait = &mlir::op_definition_impl::hasTrait<Traits...>;
  static constexpr auto verify = &mlir::op_definition_impl::verifyTraits<Traits<Op>...>;
  static constexpr auto verifyRegions = &mlir::op_definition_impl::verifyRegionTraits<Traits<Op>...>;
};

template <typename Op>
using OwnPrint = decltype(std::declval<Op>().print(std::declval<mlir::OpAsmPrinter &>()));

struct Printer : mlir::OpState {
  template <typename Op>
  static void printOp(mlir::Operation *op, mlir::OpAsmPrinter &printer, llvm::StringRef dialect) {
    if constexpr (llvm::is_detected<OwnPrint, Op>::value) {
      printOpName(op, printer, dialect);
      Op(op).print(printer);
    } else {
      print(op, printer, dialect);
    }
  }
};

inline void add(mlir::OperationName::Impl *model, llvm::ArrayRef<llvm::StringRef> attributes) {
  mlir::RegisteredOperationName::insert(std::unique_ptr<mlir::OperationName::Impl>(model),
                                        attributes);
}

template <typename... Ops> void addOperations(mlir::Dialect *dialect) {
  [[maybe_unused]] int each[] = {
      (add(new mlir::RegisteredOperationName::Model<Ops>(dialect), Ops::getAttributeNames()), 0)...};
}
} // namespace lean

#define LEAN_HOOKS(Self)                                                                           \
  static auto getFoldHookFn() { return &lean::fold; }                                              \
  static auto getHasTraitFn() { return lean::Hooks<Op>::hasTrait; }                                \
  static auto getVerifyInvariantsFn() { return lean::Hooks<Op>::verify; }                          \
  static auto getVerifyRegionInvariantsFn() { return lean::Hooks<Op>::verifyRegions; }             \
  static auto getPrintAssemblyFn() { return &lean::Printer::printOp<Self>; }

inline mlir::Type boolsLike(mlir::Type type) {
  mlir::Type bit = mlir::IntegerType::get(type.getContext(), 1);
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped ? shaped.clone(bit) : bit;
}

/// A predicate gets an attribute as its getter gives it.
template <typename T> bool isOutlandish(const T &value) {
  if constexpr (std::is_integral_v<T>)
    return int64_t(value) == 10;
  return false;
}
template <typename T> bool isOutlandish(const std::optional<T> &value) {
  return value && isOutlandish(*value);
}

// The custom directives of the formats.

using Unresolved = mlir::OpAsmParser::UnresolvedOperand;

inline mlir::ParseResult parseOperands(mlir::OpAsmParser &parser, Unresolved &operand) {
  return parser.parseOperand(operand);
}
inline mlir::ParseResult parseOperands(mlir::OpAsmParser &parser,
                                       std::optional<Unresolved> &operand) {
  return parser.parseOptionalKeyword("nil").succeeded() ? mlir::ParseResult(mlir::success())
                                                        : parser.parseOperand(operand.emplace());
}
inline mlir::ParseResult parseOperands(mlir::OpAsmParser &parser,
                                       llvm::SmallVectorImpl<Unresolved> &operands) {
  return parser.parseOperandList(operands, mlir::OpAsmParser::Delimiter::Square);
}
inline void printOperands(mlir::OpAsmPrinter &printer, mlir::Operation *, mlir::Value operand) {
  operand ? printer << operand : printer << "nil";
}
inline void printOperands(mlir::OpAsmPrinter &printer, mlir::Operation *,
                          mlir::OperandRange operands) {
  printer << "[" << operands << "]";
}

inline mlir::ParseResult parseTypes(mlir::OpAsmParser &parser, mlir::Type &type) {
  mlir::OptionalParseResult parsed = parser.parseOptionalType(type);
  return parsed.has_value() ? *parsed : parser.parseKeyword("nil");
}
inline mlir::ParseResult parseTypes(mlir::OpAsmParser &parser,
                                    llvm::SmallVectorImpl<mlir::Type> &types) {
  return parser.parseCommaSeparatedList(mlir::OpAsmParser::Delimiter::Square,
                                        [&] { return parser.parseType(types.emplace_back()); });
}
inline void printTypes(mlir::OpAsmPrinter &printer, mlir::Operation *, mlir::Type type) {
  type ? printer << type : printer << "nil";
}
inline void printTypes(mlir::OpAsmPrinter &printer, mlir::Operation *, mlir::TypeRange types) {
  printer << "[" << types << "]";
}

template <typename T> mlir::ParseResult parseAttribute(mlir::OpAsmParser &parser, T &attribute) {
  return parser.parseAttribute(attribute);
}
inline void printAttribute(mlir::OpAsmPrinter &printer, mlir::Operation *, mlir::Attribute value) {
  if (value)
    printer << value;
}

template <typename T> mlir::ParseResult parseMark(mlir::OpAsmParser &parser, const T &) {
  return parser.parseKeyword("mark");
}
template <typename T> void printMark(mlir::OpAsmPrinter &printer, mlir::Operation *, const T &) {
  printer << "mark";
}
