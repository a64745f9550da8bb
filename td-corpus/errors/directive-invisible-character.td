#ifndef GUARD​
//~ 14: error: unexpected character `\u{200b}`
//~ 14: help: U+200B is invisible; delete it
#define GUARD
def A;
#endif
