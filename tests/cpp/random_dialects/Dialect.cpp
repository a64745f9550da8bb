// All that one tool generates for a random dialect. It is compiled after Prelude.h.

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
// With internal linkage, the compiler checks all methods but emits only those that are used.
#pragma clang attribute push(__attribute__((internal_linkage)), apply_to = record)
#define GET_OP_CLASSES
#include "op-decls.inc"
#pragma clang attribute pop

// Some of MLIR's own constraints and properties need this.
using namespace mlir;

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void r::R::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  lean::addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >(this);
}

namespace {
#include "rewriters.inc"
} // namespace

void addRules(RewritePatternSet &patterns) { populateWithGenerated(patterns); }

void registerTest(DialectRegistry &registry) { registry.insert<r::R>(); }
