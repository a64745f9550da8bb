defvar a = !if(1, 1, "s");
//~ 22: error: this arm of `!if` is `"s"` of type `string`, but an earlier one has type `int`
defvar b = !if(1, ?, ?);
//~ 12: error: every arm of this `!if` is `?`, so it has no type
defvar c = !cond(false : 1);
//~ 12: error: no condition of this `!cond` holds
//~ 12: help: end it with `true : default`
defvar d = !cond(false : 1, 2);
//~ 29: error: expected a condition and `:` before this value
defvar e = !switch(1 : 2, 3 : 4, 5);
//~ 20: error: `!switch` starts with the value to compare
defvar f = !switch(1, 2 : 3, 4 : 5);
//~ 34: error: `!switch` ends with a default, which has no case
defvar g = !switch(1, "s" : 2, 3);
//~ 23: error: this case is `"s"` of type `string`, but the key has type `int`
// An arm that is taken still fails.
class Taken<int n> { int value = !cond(!eq(n, 1) : 0, true : !div(1, n)); }
//~ 26: note: field `value` is set here
def H : Taken<0>;
//~ 9: error: division by zero in `!div(1, 0)`
