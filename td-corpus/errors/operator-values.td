defvar a = !div(1, 0);
//~ 12: error: division by zero in `!div(1, 0)`
defvar b = !div(-9223372036854775808, -1);
//~ 12: error: `!div(-9223372036854775808, -1)` overflows
defvar c = !logtwo(0);
//~ 12: error: `!logtwo` needs a positive number, but got 0
defvar d = !shl(1, 64);
//~ 12: error: `!shl` shifts by 0 to 63 bits, not 64
defvar e = !head([]<int>);
//~ 12: error: `!head` of an empty list
defvar f = !tail([]<int>);
//~ 12: error: `!tail` of an empty list
defvar g = !range(0, 5, 0);
//~ 12: error: the step of `!range` cannot be 0
defvar h = !listsplat(1, -1);
//~ 12: error: `!listsplat` needs a count from 0 up, but got -1
defvar i = !substr("abc", 4);
//~ 12: error: `!substr` starts at 4, outside a string of length 3
defvar j = !substr("abc", 0, -1);
//~ 12: error: `!substr` needs a length from 0 up, but got -1
defvar k = !find("abc", "a", -1);
//~ 12: error: `!find` starts at -1, outside a string of length 3
defvar l = !subst("", "x", "abc");
//~ 12: error: `!subst` cannot replace the empty string
