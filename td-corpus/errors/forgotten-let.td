class Dish { string summary; bits<4> code_; list<int> sizes; dag parts; }
def ins;

def A : Dish { summary = "x"; }
//~ 24: error: expected a name, found `=`
//~ 24: help: to set a field, write `let summary = ...;`
def B : Dish { let sizes = [1]; parts = (ins); }
//~ 39: error: expected a name, found `=`
//~ 39: help: to set a field, write `let parts = ...;`
def C : Dish { code_{1-0} = 2; }
//~ 21: error: expected a name, found `{`
//~ 21: help: to set a field, write `let code_ = ...;`
def D : Dish { summary: "x"; }
//~ 23: error: expected a name, found `:`
//~ 23: help: to set a field, write `let summary = ...;`
def E : Dish { summary "x"; }
//~ 24: error: expected a name, found a string
//~ 24: help: to set a field, write `let summary = ...;`
def F : Dish { let summary: "x"; }
//~ 27: error: expected a name, `{` or `=`, found `:`
//~ 27: help: write `let summary = ...`
def G : Dish { let parts (ins); }
//~ 26: error: expected a name, `{` or `=`, found `(`
//~ 26: help: write `let parts = ...`
def H : Dish { let string summary = "x"; }
//~ 20: error: expected a name, found `string`
//~ 20: help: `let` sets a field that exists, and takes no type; a new field takes no `let`
def I : Dish { Let summary = "x"; }
//~ 16: error: class `Let` is not defined
//~ 16: help: did you mean `let`?
def J : Dish;
summary = "x" in def K : Dish;
//~ 1: error: expected a statement, found `summary`
//~ 1: help: write `defvar summary = ...;` for a variable, or `let summary = ... in` to set a field

// `J` is sound, though no statement starts after it, and `K` is not missed.
assert !ne(J, J), "J is there";
//~ 8: error: assertion failed: J is there
defvar k = K;
