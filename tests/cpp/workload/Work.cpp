#include "Work.h"

#include "WorkDialect.cpp.inc"
#include "WorkEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "WorkAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "WorkTypes.cpp.inc"
#define GET_OP_CLASSES
#include "WorkOps.cpp.inc"

void work::WorkDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "WorkAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "WorkTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "WorkOps.cpp.inc"
      >();
}
