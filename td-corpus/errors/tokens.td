def A { int n = 99999999999999999999; }
//~ 17: error: this number is out of range
//~ 17: help: an integer has 64 bits
def B { int n = 0x1ffffffffffffffff; }
//~ 17: error: this number is out of range
//~ 17: help: an integer has 64 bits
def C { string s = "a\qb"; }
//~ 22: error: invalid escape in a string
//~ 22: help: the escapes are \\ \' \" \t and \n
def D { string s = 'single'; }
//~ 20: error: unexpected character `'`
//~ 20: help: strings are quoted with `"`
def E { int n = 1 @ 2; }
//~ 19: error: unexpected character `@`
def F { int n = ! add(1, 2); }
//~ 17: error: expected an operator name after `!`
def G { dag d = (A $); }
//~ 20: error: expected a name after `$`
def H { int n = 1; }
//~ 12: error: unexpected character `\u{a0}`
//~ 12: help: U+00A0 is a no-break space; replace it with a plain space
def I { string s = “curly”; }
//~ 20: error: unexpected character `“`
//~ 20: help: strings are quoted with `"`
def J { string s = "open; }
//~ 20: error: this string is not closed on its line
//~ 20: help: use `[{ }]` for several lines
def K;
