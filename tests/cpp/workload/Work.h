#include "Driver.h"

#include "WorkDialect.h.inc"
#include "WorkEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "WorkAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "WorkTypes.h.inc"
#define GET_OP_CLASSES
#include "WorkOps.h.inc"
