// A statement may go on after the end of an included file.
include "parts/continued.inc"
