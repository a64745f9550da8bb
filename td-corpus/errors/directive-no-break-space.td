#ifndef GUARD
//~ 8: error: unexpected character `\u{a0}`
//~ 8: help: U+00A0 is a no-break space; replace it with a plain space
#define GUARD
def A;
#endif
