// Each statement has one mistake, and gets one error.
def A { int n = 1 }
//~ 19: error: expected `;`, found `}`
def B { int = 1; }
//~ 13: error: expected a name, found `=`
def C { int n = ; }
//~ 17: error: expected a value, found `;`
def D { int n = 1; };
//~ 21: error: expected a statement, found `;`
//~ 21: help: no `;` follows a body
def E { int class = 1; }
//~ 13: error: expected a name, found `class`
//~ 13: help: `class` is a reserved word
class F<int> ;
//~ 12: error: expected a name, found `>`
class G<> ;
//~ 9: error: expected a type, found `>`
def H { list<int> l = [1, 2; }
//~ 28: error: expected `]` or `,`, found `;`
def I { bits<n> b; }
//~ 14: error: expected an integer, found `n`
def J { list l; }
//~ 14: error: expected `<`, found `l`
foreach i [1] in def K;
//~ 11: error: expected `=`, found `[`
if 1 def L;
//~ 6: error: expected `then`, found `def`
let n = 1 def M;
//~ 11: error: expected `in` or `,`, found `def`
defm N;
//~ 7: error: expected `:`, found `;`
defvar o 1;
//~ 10: error: expected `=`, found `1`
def P { def Q; }
//~ 9: error: expected a field, `let` or `}`, found `def`
//~ 9: help: `def` cannot stand inside a record's body; is a `}` missing?
int r = 1;
assert 1;
//~ 9: error: expected `,`, found `;`
def S { int n = 1 + 2; }
//~ 19: error: unexpected character `+`
//~ 19: help: arithmetic is written `!add(a, b)` and the like
def T
//~ 6: error: expected `:` or `;`, found `def`
def U;
}
def Last :
//~ 11: error: expected a name, but the input ends
