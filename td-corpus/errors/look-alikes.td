// Spaces that are not plain ones cost no statement.
def A;
//~ 4: error: unexpected character `\u{a0}`
//~ 4: help: U+00A0 is a no-break space; replace it with a plain space
def B {
  int x = 1;
//~ 1: error: unexpected character `\u{a0}`
//~ 1: help: U+00A0 is a no-break space; replace it with a plain space
  int y = 2;
}
def C​;
//~ 6: error: unexpected character `\u{200b}`
//~ 6: help: U+200B is invisible; delete it
assert !empty([A, B, C]), "all three are there";
//~ 8: error: assertion failed: all three are there

def D​E;
//~ 6: error: unexpected character `\u{200b}`
//~ 6: help: U+200B is invisible; delete it
def F { int x = −1; }
//~ 17: error: unexpected character `−`
//~ 17: help: U+2212 only looks like `-`; type it anew
def G { int x = 1; }
//~ 18: error: unexpected character `;`
//~ 18: help: U+037E only looks like `;`; type it anew
def H { int x＝1; }
//~ 14: error: unexpected character `＝`
//~ 14: help: U+FF1D only looks like `=`; type it anew
def I { int pаrt = 1; }
//~ 14: error: unexpected character `а`
//~ 14: help: U+0430 only looks like `a`; type it anew
def J { string s = “x”; }
//~ 20: error: unexpected character `“`
//~ 20: help: strings are quoted with `"`
include "parts/none.td"
//~ 8: error: unexpected character `\u{a0}`
//~ 8: help: U+00A0 is a no-break space; replace it with a plain space
