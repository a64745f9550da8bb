// Both C APIs in one translation unit, which does not see the storage classes.

#include "Awkward.h"
#include "AwkwardApi.h"

using outside::awkward::Span;

static std::optional<Span> spanFromC(OddSpan span) {
  return span.first <= span.last ? std::optional(Span{span.first, span.last}) : std::nullopt;
}

static OddSpan spanToC(Span span) { return {span.first, span.last}; }

#include "AwkwardApi.cpp.inc"
#include "KindsApi.cpp.inc"

// The generator was told to leave this one out.
extern "C" int oddSealedAttrGetSize(MlirAttribute) { return -1; }
