// The C type that stands for `Span` of Awkward.h.

#pragma once

typedef struct OddSpan {
  int first, last;
} OddSpan;
