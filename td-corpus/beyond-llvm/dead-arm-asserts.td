// An assertion is all that fails in the arm that is not taken.
class Positive<int n> { assert !gt(n, 0), "not positive"; int value = n; }
class Guarded<int n> { int value = !cond(!eq(n, 0) : 1, true : Positive<n>.value); }
def Zero : Guarded<0>;
def Two : Guarded<2>;
