#define 1
//~ 1: error: expected a macro name after this directive
