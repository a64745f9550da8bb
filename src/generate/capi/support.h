#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/IntegerSet.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <vector>

#ifndef TDR_CAPI_SUPPORT
#define TDR_CAPI_SUPPORT

// Only some releases define these.
namespace mlir {
class Float4E2M1FNType;
class Float6E2M3FNType;
class Float6E3M2FNType;
class Float8E3M4Type;
class Float8E5M3FNUType;
class Float8E8M0FNUType;
} // namespace mlir

namespace {
namespace tdr_capi {

/// The class `T` if it is defined, or else `Other`.
template <typename T, typename Other, typename = void> struct Defined {
  using Class = Other;
};

template <typename T, typename Other> struct Defined<T, Other, ::std::void_t<decltype(sizeof(T))>> {
  using Class = T;
};

/// One call of a `Get` function. Each method that reads an argument gives its C++ value, or else
/// reports an error and gives none.
class Call {
public:
  explicit Call(MlirContext ctx) : context(::unwrap(ctx)), isChecked(false) {}
  explicit Call(MlirLocation loc)
      : context(loc.ptr ? ::unwrap(loc).getContext() : nullptr), isChecked(true), loc(loc) {}

  ::mlir::MLIRContext *const context;
  const bool isChecked;

  bool isReady() const { return context != nullptr; }

  ::mlir::InFlightDiagnostic operator()() const {
    ::mlir::Location unknown = ::mlir::UnknownLoc::get(context);
    return ::mlir::emitError(loc.ptr ? ::unwrap(loc) : unknown);
  }

  ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitter() const { return *this; }

  /// Whether the context has the class. MLIR would end the program if it had not.
  template <typename Abstract> bool knows(const char *className, const char *dialect) {
    if (!isReady() || Abstract::lookup(className, context))
      return isReady();
    (*this)() << "cannot create '" << className << "': load the dialect '" << dialect << "' first";
    return false;
  }

  /// Says which argument is read next.
  void next(const char *argument, bool mayBeNull, bool isCopied) {
    name = argument;
    allowsNull = mayBeNull;
    mustLast = !isCopied;
  }

  template <typename T> ::std::optional<T> string(MlirStringRef ref) {
    if (!ref.data && ref.length)
      return refuse("is null");
    ::llvm::StringRef text(ref.data ? ref.data : "", ref.length);
    if (mustLast && ::std::is_trivially_destructible_v<T>)
      text = ::mlir::StringAttr::get(context, text).getValue();
    return T(text);
  }

  template <typename T, typename C>
  ::std::optional<T> enumeration(const C &given, bool (*isValid)(uint64_t), const char *type) {
    // C++ may not load an enum that C has filled with another number.
    ::std::make_unsigned_t<C> number;
    ::std::memcpy(&number, &given, sizeof number);
    if (!isValid(number) && !(allowsNull && number == 0))
      return refuse("is ", uint64_t(number), ", which is no value of ", type);
    return static_cast<T>(number);
  }

  /// The user chose the C type, which may be wider than `T`.
  template <typename T, typename C> ::std::optional<T> integer(C given) {
    if constexpr (::std::is_integral_v<T> || ::std::is_enum_v<T>)
      if (static_cast<C>(static_cast<T>(given)) != given)
        return refuse("is ", +given, ", which its C++ type cannot hold");
    return static_cast<T>(given);
  }

  template <typename T, typename C> ::std::optional<T> handle(C given, const char *expected) {
    auto value = ::unwrap(given);
    if (!value)
      return null<T>();
    if (value.getContext() != context)
      return refuse("belongs to another context");
    if (!::llvm::isa<T>(value))
      return refuse("must be of the class ", expected, ", but is ", value);
    return ::llvm::cast<T>(value);
  }

  template <typename T> ::std::optional<T> pointer(const void *given) {
    if (!given)
      return null<T>();
    T value = T::getFromOpaquePointer(given);
    if constexpr (!::std::is_same_v<T, ::mlir::TypeID>)
      if (value.getContext() != context)
        return refuse("belongs to another context");
    return value;
  }

  ::std::optional<::mlir::NamedAttribute> named(MlirNamedAttribute given) {
    if (!given.name.ptr || !given.attribute.ptr || ::unwrap(given.name).empty())
      return refuse("lacks a name or an attribute");
    if (auto value = handle<::mlir::Attribute>(given.attribute, "Attribute"))
      return ::mlir::NamedAttribute(::unwrap(given.name), *value);
    return ::std::nullopt;
  }

  ::std::optional<::llvm::APInt> apInt(unsigned width, const uint64_t *words) {
    if (width == 0)
      return ::llvm::APInt::getZeroWidth();
    if (!words)
      return refuse("is null");
    return ::llvm::APInt(width, ::llvm::ArrayRef<uint64_t>(words, (uint64_t(width) + 63) / 64));
  }

  ::std::optional<::llvm::APFloat> apFloat(MlirAttribute given) {
    if (!given.ptr)
      return refuse("is null");
    if (auto attr = handle<::mlir::FloatAttr>(given, "FloatAttr"))
      return attr->getValue();
    return ::std::nullopt;
  }

  template <typename T> ::std::optional<T> converted(::std::optional<T> value) {
    if (!value)
      return refuse("is refused by its conversion");
    return value;
  }

  template <typename T, typename Read> ::std::optional<T> optional(bool hasValue, Read read) {
    allowsNull = false;
    if (!hasValue)
      return ::std::optional<T>(::std::in_place);
    if (auto value = read())
      return ::std::optional<T>(::std::in_place, ::std::move(*value));
    return ::std::nullopt;
  }

  template <typename T, typename Read>
  ::std::optional<T> array(intptr_t count, ::std::initializer_list<const void *> columns, Read read) {
    if (count < 0)
      return refuse("has a negative length");
    if (count && ::std::count(columns.begin(), columns.end(), nullptr))
      return refuse("is null");
    using Element = typename decltype(read(0))::value_type;
    auto elements = ::std::make_shared<::llvm::SmallVector<Element, 0>>();
    // A storage that copies an array does not copy what its elements point to.
    bool isKept = mustLast;
    allowsNull = false;
    mustLast = true;
    for (intptr_t index = 0; index < count; ++index) {
      auto element = read(index);
      if (!element)
        return ::std::nullopt;
      elements->push_back(::std::move(*element));
    }
    if constexpr (::std::is_trivially_destructible_v<T>) {
      arrays.push_back(elements);
      return T(isKept ? keep(elements) : ::llvm::ArrayRef<Element>(*elements));
    } else {
      return T(elements->begin(), elements->end());
    }
  }

  MlirAttribute integerAttr(unsigned width, ::std::optional<uint64_t> value) {
    if (!value)
      return {};
    auto type = ::mlir::IntegerType::get(context, width);
    return ::wrap(::mlir::IntegerAttr::get(type, ::llvm::APInt(width, *value)));
  }

private:
  template <typename... Parts> ::std::nullopt_t refuse(Parts... parts) {
    ((*this)() << "'" << name << "' ").append(parts...);
    return ::std::nullopt;
  }

  template <typename T> ::std::optional<T> null() {
    if constexpr (::std::is_default_constructible_v<T>)
      if (allowsNull || !isChecked)
        return T();
    return refuse("is null");
  }

  /// Elements that live as long as the context, for a storage that keeps only the pointer.
  template <typename T>
  ::llvm::ArrayRef<T> keep(const ::std::shared_ptr<::llvm::SmallVector<T, 0>> &owner) {
    ::llvm::ArrayRef<T> elements(*owner);
    if (elements.empty())
      return {};
    if constexpr (::std::is_trivially_copyable_v<T> && alignof(T) <= alignof(int64_t)) {
      ::std::vector<int64_t> words((elements.size() * sizeof(T) + 7) / 8);
      ::std::memcpy(words.data(), elements.data(), elements.size() * sizeof(T));
      const int64_t *kept = ::mlir::DenseI64ArrayAttr::get(context, words).asArrayRef().data();
      return ::llvm::ArrayRef<T>(reinterpret_cast<const T *>(kept), elements.size());
    } else {
      // A context cannot own objects that have destructors, so these stay until the program ends.
      static ::std::mutex mutex;
      static auto *kept = new ::std::vector<::std::shared_ptr<void>>;
      ::std::lock_guard<::std::mutex> lock(mutex);
      kept->push_back(owner);
      return elements;
    }
  }

  MlirLocation loc = {};
  const char *name = "value";
  bool allowsNull = false;
  bool mustLast = false;
  ::std::vector<::std::shared_ptr<void>> arrays;
};

/// An accessor may return a string by value, so the context keeps a copy of any that is no view.
template <typename T> MlirStringRef string(::mlir::MLIRContext *context, const T &value) {
  ::llvm::StringRef text(value.data(), value.size());
  if (::std::is_trivially_destructible_v<T>)
    return ::wrap(text);
  return ::wrap(::mlir::StringAttr::get(context, text).getValue());
}

[[maybe_unused]] void copyWords(const ::llvm::APInt &value, uint64_t *words) {
  ::std::copy_n(value.getRawData(), value.getNumWords(), words);
}

[[maybe_unused]] MlirNamedAttribute named(::mlir::NamedAttribute value) {
  return {::wrap(value.getName()), ::wrap(value.getValue())};
}

[[maybe_unused]] bool holdsCase(MlirAttribute given, unsigned width, bool (*isValid)(uint64_t)) {
  auto attr = ::llvm::dyn_cast_if_present<::mlir::IntegerAttr>(::unwrap(given));
  return attr && attr.getType().isSignlessInteger(width) && isValid(attr.getValue().getZExtValue());
}

template <typename T, size_t = sizeof(T)> ::mlir::Type floatType(::mlir::MLIRContext *context, int) {
  return T::get(context);
}

template <typename T> ::mlir::Type floatType(::mlir::MLIRContext *, ...) { return {}; }

template <typename... Types>
MlirAttribute floatAttrOf(::mlir::MLIRContext *context, const ::llvm::APFloat &value) {
  for (::mlir::Type type : {floatType<Types>(context, 0)...})
    if (type && &::llvm::cast<::mlir::FloatType>(type).getFloatSemantics() == &value.getSemantics())
      return ::wrap(::mlir::FloatAttr::get(type, value));
  return {};
}

/// The number with the builtin type of its format, so that no bit is lost.
[[maybe_unused]] MlirAttribute floatAttr(::mlir::MLIRContext *context, const ::llvm::APFloat &value) {
  using namespace ::mlir;
  return floatAttrOf<Float64Type, Float32Type, Float16Type, BFloat16Type, FloatTF32Type, Float80Type,
                     Float128Type, Float8E5M2Type, Float8E4M3Type, Float8E4M3FNType,
                     Float8E5M2FNUZType, Float8E4M3FNUZType, Float8E4M3B11FNUZType, Float8E3M4Type,
                     Float8E5M3FNUType, Float8E8M0FNUType, Float6E2M3FNType, Float6E3M2FNType,
                     Float4E2M1FNType>(context, value);
}

} // namespace tdr_capi
} // namespace

#endif // TDR_CAPI_SUPPORT
