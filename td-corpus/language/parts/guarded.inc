#ifndef GUARDED_INC
#define GUARDED_INC
include "parts/guarded.inc"
class Guarded { int depth = 1; }
#endif
