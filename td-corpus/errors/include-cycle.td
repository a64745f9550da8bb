include "parts/cycle.inc"
//~ parts/cycle.inc:1:9: error: include cycle: include-cycle.td -> parts/cycle.inc -> include-cycle.td
//~ 9: note: included from here
//~ parts/cycle.inc:1:9: help: guard a file with `#ifndef`, `#define` and `#endif`
