// The dialect of Kinds.td, and the entry points that build what the bindings are compared with.

#include "Kinds.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/CAPI/IR.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::kinds;

llvm::hash_code llvm::hash_value(double value) { return hash_value(bit_cast<uint64_t>(value)); }

template <typename Float>
struct mlir::FieldParser<Float, std::enable_if_t<std::is_floating_point_v<Float>, Float>> {
  static FailureOr<Float> parse(AsmParser &parser) {
    double value;
    if (parser.parseFloat(value))
      return failure();
    return static_cast<Float>(value);
  }
};

#include "KindsDialect.cpp.inc"
#include "KindsEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "KindsAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "KindsTypes.cpp.inc"

void KindsDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "KindsAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "KindsTypes.cpp.inc"
      >();
}

LogicalResult BufferType::verify(function_ref<InFlightDiagnostic()> emitError, Type,
                                 unsigned length, ArrayRef<int64_t>) {
  return length ? success() : emitError() << "a buffer cannot be empty";
}

namespace {
/// One argument in the JSON of `cases.py`. It converts to whatever `get` takes.
struct Argument {
  MLIRContext *context;
  const llvm::json::Value &json;

  Argument at(size_t index) const { return {context, (*json.getAsArray())[index]}; }

  template <typename T> T read() const {
    if constexpr (std::is_same_v<T, bool>)
      return *json.getAsBoolean();
    else if constexpr (std::is_floating_point_v<T>)
      return *json.getAsNumber();
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      return static_cast<T>(json.getAsUINT64() ? *json.getAsUINT64() : *json.getAsInteger());
    else if constexpr (std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>)
      return T(*json.getAsString());
    else if constexpr (std::is_base_of_v<Attribute, T>)
      return json.getAsNull() ? T() : cast<T>(parseAttribute(read<StringRef>(), context));
    else if constexpr (std::is_base_of_v<Type, T>)
      return json.getAsNull() ? T() : cast<T>(parseType(read<StringRef>(), context));
    else if constexpr (std::is_same_v<T, AffineMap>)
      return read<AffineMapAttr>().getValue();
    else if constexpr (std::is_same_v<T, APInt>)
      return APInt(at(0).read<unsigned>(), at(1).read<StringRef>(), 10);
    else if constexpr (std::is_same_v<T, APFloat>)
      return read<FloatAttr>().getValue();
    else
      return json.getAsNull() ? T() : T(read<typename T::value_type>());
  }

  template <typename T> T owned(T *) const { return read<T>(); }

  template <typename T> std::vector<T> owned(ArrayRef<T> *) const {
    std::vector<T> elements;
    for (size_t index = 0; index < json.getAsArray()->size(); ++index)
      elements.push_back(at(index).read<T>());
    return elements;
  }

  template <typename Class, typename... Parameters, size_t... Indices>
  Class call(Class (*get)(MLIRContext *, Parameters...), std::index_sequence<Indices...>) const {
    return get(context, at(Indices).owned(static_cast<Parameters *>(nullptr))...);
  }

  template <typename Class, typename... Parameters>
  Class call(Class (*get)(MLIRContext *, Parameters...)) const {
    return call(get, std::index_sequence_for<Parameters...>());
  }
};
} // namespace

extern "C" {
void kindsLoadDialect(MlirContext context) { unwrap(context)->loadDialect<KindsDialect>(); }

/// What the `get` of the C++ class `name` gives for a JSON list of arguments. A type comes in a
/// `TypeAttr`.
MlirAttribute kindsExpected(MlirContext context, const char *name, const char *arguments) {
  llvm::json::Value json = llvm::cantFail(llvm::json::parse(arguments));
  Argument all{unwrap(context), json};
#define ATTRIBUTE(Class)                                                                           \
  if (StringRef(name) == #Class)                                                                   \
    return wrap(Attribute(all.call(&Class::get)));
  ATTRIBUTE(ColorAttr)
  ATTRIBUTE(AccessAttr)
  ATTRIBUTE(IntegersAttr)
  ATTRIBUTE(FloatsAttr)
  ATTRIBUTE(TextsAttr)
  ATTRIBUTE(EnumsAttr)
  ATTRIBUTE(HandlesAttr)
  ATTRIBUTE(ArraysAttr)
  ATTRIBUTE(OptionsAttr)
  ATTRIBUTE(TaggedAttr)
  ATTRIBUTE(WideAttr)
  if (StringRef(name) == "TokenType")
    return wrap(TypeAttr::get(kinds::TokenType::get(all.context)));
  if (StringRef(name) == "BufferType")
    return wrap(TypeAttr::get(all.call(&BufferType::get)));
  return {nullptr};
}
}
