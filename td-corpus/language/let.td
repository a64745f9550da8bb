// `let` around statements, and on single bits.
class Part { int size = 0; string tag = ""; bits<8> mask = 0; }
let size = 1, tag = "outer" in {
  def A : Part;
  let size = 2 in def B : Part;
  class Derived : Part;
  def C : Part { let tag = "inner"; }
}
def D : Derived;
let mask<3...0> = 0b1001, mask<7> = 1 in def E : Part;
let mask<0-3> = 0b0011 in def F : Part;
def G : Part { let mask{7, 0} = 0b10; let mask{2...4} = {1, 1, 0}; }
multiclass Pair { let size = 5 in def _a : Part; def _b : Part { let size = 6; } }
defm H : Pair;
let size = 7 in defm I : Pair;
let tag = "lexical" in multiclass Tagged { def "" : Part; }
defm J : Tagged;
let size = 8 in {}
