// Anonymous records are numbered in the order in which their arguments become known.
class Cell<int n, int m = 0> { int value = !add(n, m); string own = NAME; }
class Wrap<int n> { Cell fixed = Cell<100>; Cell given = Cell<n>; int read = Cell<n, 1>.value; }
def Same { list<Cell> cells = [Cell<1>, Cell<1>, Cell<n = 1>, Cell<1, 0>]; }
def First : Wrap<2>;
def : Wrap<3>;
def Nested { Wrap inner = Wrap<Cell<4>.value>; }
class Late { int n = 5; Cell cell = Cell<n>; }
def Changed : Late { let n = 6; }
class Choose<bit first> { Cell cell = !if(first, Cell<!add(first, 10)>, Cell<!add(first, 20)>); }
def Chosen : Choose<0>;
multiclass Unnamed<int n> { def : Cell<n>; def _named { Cell cell = Cell<n>; } }
defm A : Unnamed<7>;
defm B : Unnamed<8>;
class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
def Recursive { int value = Factorial<4>.value; }
