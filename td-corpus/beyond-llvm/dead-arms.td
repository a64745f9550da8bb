// What would fail in an arm of `!cond` that is not taken does not matter.
class Positive<int n> { assert !gt(n, 0), "not positive"; int inverse = !div(60, n); }
class Guarded<list<int> l, int n, string name> {
  int first = !cond(!empty(l) : -1, true : !head(l));
  int log = !cond(!le(n, 0) : -1, !gt(!logtwo(n), 1) : 2, true : 1);
  int inverse = !cond(!eq(n, 0) : 0, true : Positive<n>.inverse);
  string rest = !cond(!empty(name) : "", true : !substr(name, 1));
}
def Nothing : Guarded<[], 0, "">;
def Something : Guarded<[7], 4, "abc">;
class Sum<int n> { int value = !cond(!eq(n, 0) : 0, true : !add(n, Sum<!sub(n, 1)>.value)); }
def Recursive { int value = Sum<3>.value; }
