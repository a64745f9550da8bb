class C { int n = 0; }
//~ 7: note: the first definition is here
class C { int m = 0; }
//~ 7: error: `C` is already defined
def D;
//~ 5: note: the first definition is here
def D;
//~ 5: error: `D` is already defined
multiclass M { def _x; }
//~ 12: note: the first definition is here
//~ 20: note: in this record
multiclass M { def _y; }
//~ 12: error: `M` is already defined
defm E : M;
defm E : M;
//~ 10: error: `E_x` is already defined
defvar v = 1;
defvar v = 2;
//~ 8: error: `v` is already defined
deftype T = int;
deftype T = bit;
//~ 9: error: `T` is already defined
class Arguments<int a, int a> { int n = a; }
//~ 28: error: `a` is already defined
def Twice : C, C;
//~ 16: error: the record already derives from `C`
// LLVM accepts: a class that derives from itself
class Loop : Loop;
//~ 14: error: class `Loop` cannot derive from itself
def Retyped : C { string n = "s"; }
//~ 30: error: field `n` has type `int`, but is given `"s"` of type `string`
def Reserved { int NAME = 1; }
//~ 20: error: `NAME` is reserved for the record's name
def Local { defvar x = 1; defvar x = 2; }
//~ 34: error: `x` is already defined
defset list<C> v = {}
//~ 16: error: `v` is already defined
foreach i = [1, 2] in def Same;
//~ 27: error: `Same` is already defined
//~ 9: note: in the `foreach` iteration for `2`
