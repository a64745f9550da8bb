// `defvar`, `defset`, `deftype`, and which name hides which.
deftype Byte = bits<8>;
deftype Bytes = list<Byte>;
defvar size = 1;
class Fruit { Bytes marks = [size]; }
class Shadow<int size> { int seen = size; defvar twice = !mul(size, 2); int doubled = twice; }
def Argument : Shadow<5>;
def Local { defvar size = 2; int seen = size; }
def Field { int size = 3; int seen = size; }
foreach size = [4] in def Loop { int seen = size; }
if true then { defvar size = 6; def Branch { int seen = size; } }
def Global { int seen = size; }
multiclass Twins { def _1 : Fruit; def _2 : Fruit; }
defset list<Fruit> All = {
  def Apple : Fruit;
  defset list<Fruit> Berries = { foreach n = 1...2 in def Berry#n : Fruit; }
  defm Cherry : Twins;
  def : Fruit;
}
defset list<Fruit> None = {}
def Basket { list<Fruit> all = All; list<Fruit> berries = Berries; list<Fruit> none = None; }
