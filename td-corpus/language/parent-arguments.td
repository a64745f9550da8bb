// A multiclass passes its parent's arguments on as they are. Those that later LLVMs refuse are warned of.
class Animal;
class Goat : Animal;
class Keeper;
def Billy : Goat;
def NightShift : Keeper;

class Pen<string kept, string size> { string holds = kept; string room = size; }
multiclass Pens<Animal a, bits<2> size = 1> { def _pen : Pen<!cast<string>(a), !repr(size)>; }
//~ 24: note: the argument is declared here
//~ 35: note: the argument is declared here
//~ 24: note: the argument is declared here
//~ 35: note: the argument is declared here
multiclass Unrelated<Keeper k> : Pens<k>;
//~ 39: warning: template argument `a` has type `Animal`, but is given `Unrelated::k` of type `Keeper` [parent-argument-type]
//~ 39: help: LLVM 23 and later refuse this
multiclass Both<Keeper k, bits<3> n> : Pens<size = n, a = k>;
//~ 52: warning: template argument `size` has type `bits<2>`, but is given `Both::n` of type `bits<3>` [parent-argument-type]
//~ 52: help: LLVM 23 and later refuse this
//~ 59: warning: template argument `a` has type `Animal`, but is given `Both::k` of type `Keeper` [parent-argument-type]
//~ 59: help: LLVM 23 and later refuse this
multiclass TooLarge : Pens<Billy, 7>;
//~ 35: warning: `7` does not fit in `bits<2>` [parent-argument-type]
//~ 35: help: LLVM 23 and later refuse a record that uses this
defm East : Unrelated<NightShift>;
defm West : Both<NightShift, 5>;
defm North : TooLarge;

multiclass Derived<Goat g, int n> : Pens<g, n>;
multiclass Literal : Pens<Billy, 3>;
multiclass Unset : Pens<Billy, ?>;
defm South : Derived<Billy, 2>;
