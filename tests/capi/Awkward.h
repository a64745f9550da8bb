// The classes of Awkward.td.

#pragma once

#include "Kinds.h"

namespace outside::awkward {
struct Span {
  int first, last;
  bool operator==(const Span &other) const { return first == other.first && last == other.last; }
};
inline llvm::hash_code hash_value(Span span) { return llvm::hash_combine(span.first, span.last); }

enum class Side : uint8_t { Left, Right };
using Secret = const void *;

namespace detail {
struct ManualTypeStorage;
} // namespace detail
} // namespace outside::awkward

#include "AwkwardDialect.h.inc"
#include "AwkwardEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "AwkwardAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "AwkwardTypes.h.inc"
