assert !eq(1, 2), "at the top";
//~ 8: error: assertion failed: at the top
assert "s", "no condition";
//~ 8: error: an assertion needs a known bit or integer, but got `"s"` of type `string`
assert ?, "unset";
//~ 8: error: an assertion needs a known bit or integer, but got `?`
dump [1];
//~ 6: error: `dump` needs a string, but got `[1]` of type `list<int>`
//~ 6: help: `!repr` turns any value into a string
class Even<int n> { assert !not(!and(n, 1)), n # " is odd"; }
//~ 28: note: the assertion is here
//~ 28: note: the assertion is here
def Three : Even<3>;
//~ 5: error: assertion failed: 3 is odd
def Inline { Even e = Even<5>; }
//~ 23: error: assertion failed: 5 is odd
multiclass Checked<int n> { assert n, "zero"; def ""; }
//~ 36: note: the assertion is here
defm Zero : Checked<0>;
//~ 13: error: assertion failed: zero
