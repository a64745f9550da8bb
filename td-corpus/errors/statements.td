class C; class D;
foreach i = "s" in def A#i;
//~ 13: error: `foreach` needs a list or a range, but got `"s"` of type `string`
if "s" then def B;
//~ 4: error: `if` needs a known bit or integer, but got `"s"` of type `string`
foreach i = [1] in class InLoop;
//~ 20: error: `class` is not allowed inside `foreach` or `if`
if 1 then multiclass InIf { def a; }
//~ 11: error: `multiclass` is not allowed inside `foreach` or `if`
multiclass HoldsClass { class E; }
//~ 25: error: `class` is not allowed inside a multiclass
multiclass HoldsSet { defset list<C> s = {} }
//~ 23: error: `defset` is not allowed inside a multiclass
multiclass HoldsType { deftype T = int; }
//~ 24: error: `deftype` is not allowed inside a multiclass
multiclass Empty {}
//~ 12: error: a multiclass needs a parent or at least one statement
defset int NoList = {}
//~ 8: error: a `defset` is a list, not `int`
defset list<C> Cs = { def F : D; }
//~ 27: error: `F` of type `D` cannot be in a `defset` of `C`
//~ 8: note: the set is declared here
deftype Alias = C;
//~ 17: error: `deftype` cannot give a class another name
def [1];
//~ 5: error: expected `string`, but got a list
multiclass Loops<list<int> l> { foreach i = l in def _#i; }
//~ 41: note: in this loop or condition
defm G : Loops<?>;
//~ 10: error: `foreach` needs a known list, but got `?`
