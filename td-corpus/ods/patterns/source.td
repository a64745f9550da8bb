// RUN: check --allow all
include "mlir/TestPatterns.td"

// The missing argument is told by the names and kinds of the others.
def : Pat<(Tag $item, $note), (Empty)>;
def : Pat<(Tag I32Attr:$a, $b), (Empty)>;
def : Pat<(Tag $a), (Empty)>;
def : Pat<(Keep $a, $b), (Empty)>;

def : Pat<(Call<"f($_self)">), (Empty)>;
def : Pat<(Keep (I32 $a)), (Empty)>;
def : Pat<(Keep Pair), (Empty)>;
def : Pat<(Keep I32Attr:$a), (Empty)>;
def : Pat<(Tag $a, I32:$b, $c), (Empty)>;
def : Pat<(Tag $a, (Mix $b, $c), $d), (Empty)>;
def : Pat<(Bag (Keep $a)), (Empty)>;
def : Pat<(Maybe (Keep $a)), (Empty)>;
def : Pat<(Keep (Drop $a)), (Empty)>;
def : Pat<(Keep (variadic $a)), (Empty)>;
def : Pat<(Keep $a, (location "x")), (Empty)>;
def : Pat<(Keep (either $a)), (Empty)>;
def : Pat<(Tag (either $a, $b), $c), (Empty)>;
def : Pat<(Mix (either (either $a, $b), $c)), (Empty)>;

def : Pat<(Mix (Keep:$a $b), $a), (Empty)>;
def : Pat<(Keep $a__0), (Empty)>;
def : Pat<(Keep (Pair:$p__2 $a)), (Empty)>;

def : Pat<(Keep (Call<"f()">)), (Empty)>;
def : Pat<(Keep (Call<"f($_self)">:$a)), (Empty)>;
def : Pat<(Keep (Call<"f($_self, $0)"> (Pair $a))), (Empty)>;
def : Pat<(Keep (Call<"f($_self, $0)"> Unused:$a)), (Empty)>;
def : Pat<(Keep (Call<"f($_self, $_loc)">)), (Empty)>;

def : Pat<(Keep $a), (Empty), [(Unused $a)]>;
def : Pat<(Keep $a), (Empty), [(Alike $a)]>;
def : Pat<(Keep $a), (Empty), [(Alike $a, "b")]>;
def : Pat<(Keep $a), (Empty:$later), [(Alike $a, $later)]>;
def : Pat<(Keep $a), (Empty), [(I32:$a)]>;
def : Pat<(Tag $a, $b, $c), (Empty), [(I32Attr $b)]>;
def : Pat<(Keep $a), (Empty), [(Always $a)]>;

def : Pat<(Keep $a), (Empty), [], [], (addBenefit -2)>;
def : Pat<(Keep $a), (Empty), [], [], (addBenefit "1")>;
def "two words" : Pat<(Keep $a), (Empty)>;
