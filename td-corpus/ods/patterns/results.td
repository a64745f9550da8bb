// RUN: check --allow all
include "mlir/TestPatterns.td"

def Misspelt : Pat<(Mix $first, $second),
                   (Mix $second,
                        $frist)>;
def : Pattern<(Keep $a), [(Drop $later), (Empty:$later)]>;
def : Pat<(Keep $a), (Empty:$a)>;
def : Pat<(Tag $item, $amount, $note), (Mix $item)>;
def : Pat<(Keep $item), (Tag $item, ConstantAttr<I32Attr, "1">)>;

def : Pat<(Pair $a), (Empty)>;
def : Pat<(Keep $a), (Pair $a)>;
def : Pat<(Tag $a, $b, $c), (replaceWithValue $b)>;
def : Pat<(Keep (Pair:$p $a)), (replaceWithValue $p)>;
def : Pat<(Keep $a), (replaceWithValue (Empty))>;

def : Pat<(Tag $a, $b, $c), (Keep $b)>;
def : Pat<(Tag $a, $b, $c), (Tag $a, $a, $c)>;
def : Pat<(Tag $a, $b, $c), (Tag $a, $c, $b)>;
def : Pat<(Tag $a, $b, $c), (Old $b)>;
def : Pat<(Old $a), (Tag (Empty), $a, $a)>;
def : Pat<(Bag $a), (Keep $a)>;
def : Pat<(Bag (variadic $a)), (Keep (Pair $a))>;
def : Pat<(Keep $a), (Bag (Drop $a))>;
def : Pat<(Tag $a, $b, $c), (Bag (variadic $a, $b))>;
def : Pat<(Keep $a), (Keep Empty)>;
def : Pat<(Keep $a), (Tag $a, 1, "note")>;
def : Pat<(Keep $a), (Tag $a, ConstantAttr<AnyAttr, "1">, $a)>;
def : Pat<(Keep $a), (Mix (either $a, $a))>;

def : Pat<(Mix $a, $b), (Bag (Keep $a))>;
def : Pat<(Mix $a, $b), (Keep $a, (returnType $b))>;
def : Pat<(Mix $a, $b), (Bag (Pair $a, (returnType $b)))>;
def : Pat<(Mix $a, $b), (Bag (Keep $a, (returnType I32)))>;
def Own : T_Op<(ins), (outs I32:$out)> { let skipDefaultBuilders = true; let builders = [OpBuilder<(ins "int":$n)>]; }
def : Pat<(Keep $a), (Own)>;
def Cases : T_Op<(ins), (outs I32:$out)> { let regions = (region VariadicRegion<AnyRegion>:$all); }
def : Pat<(Keep $a), (Cases)>;

def : Pat<(Keep $a), (Call<"f($0, $1)"> $a)>;
def : Pat<(Keep $a), (Call<"f($_self)"> $a)>;
def : Pat<(Keep $a), (Keep (Call<"f()", 0>))>;
def : Pattern<(Keep $a), [(Call<"f()", 0>:$b), (Empty)]>;

def : Pat<(Keep $a), (Empty (location))>;
def : Pat<(Tag $a, $b, $c), (Empty (location $b))>;
def : Pat<(Keep $a), (Mix (location $a), $a, $a)>;

multiclass Forwards<Op op> { def : Pat<(op $a), (replaceWithValue $b)>; }
defm : Forwards<Keep>;
