// Assertions that hold, and `dump` wherever it may stand.
assert !eq(1, 1), "at the top";
dump "at the top";
//~ 6: note: at the top
class Even<int n> { assert !not(!and(n, 1)), n # " is odd"; dump "class with " # n; }
//~ 66: note: the dump is here
//~ 66: note: the dump is here
def Two : Even<2> { int late = 0; assert late, "sees the last value"; let late = 1; }
//~ 5: note: class with 2
multiclass Checked<int n> { assert n, "zero"; dump "multiclass with " # n; def "" : Even<n>; }
//~ 52: note: the dump is here
//~ 76: note: in this record
defm Four : Checked<4>;
//~ 13: note: multiclass with 4
//~ 13: note: class with 4
foreach n = [1, 2] in { assert n, "zero"; dump "loop with " # n; }
//~ 48: note: loop with 1
//~ 9: note: in the `foreach` iteration for `1`
//~ 48: note: loop with 2
//~ 9: note: in the `foreach` iteration for `2`
if false then assert false, "not reached";
