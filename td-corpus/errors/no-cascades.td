// What failed to be defined is not reported again where it is used.
class Broken : Missing { int n = 1; }
//~ 16: error: class `Missing` is not defined
def A : Broken;
def B { int n = A.n; }
defvar v = !div(1, 0);
//~ 12: error: division by zero in `!div(1, 0)`
def C { int n = v; }
class Unparsed { int n = ; }
//~ 26: error: expected a value, found `;`
def D : Unparsed;
multiclass M { def _x : Absent; }
//~ 25: error: class `Absent` is not defined
defm E : M;
def F { int n = E_x.n; }
deftype T = Nowhere;
//~ 13: error: class `Nowhere` is not defined
def G { T t; }
// An error in a loop's body is reported once, not once for each turn.
foreach i = 0...3 in def H#i { string s = i; }
//~ 43: error: field `s` has type `string`, but is given `i` of type `int`
// Independent errors in one body all come out.
def I {
  int a = "one";
//~ 11: error: field `a` has type `int`, but is given `"one"` of type `string`
  string b = 2;
//~ 14: error: field `b` has type `string`, but is given `2` of type `int`
  int c = !add(a, 1);
}
