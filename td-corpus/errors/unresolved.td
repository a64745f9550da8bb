class Tool { int weight = 1; }
def Cycle { int a; int b = a; let a = b; }
//~ 35: error: field `a` of `Cycle` cannot be resolved: `b` is unset, or depends on itself
def Unset { int a; int b = !add(a, 1); }
//~ 24: error: field `b` of `Unset` cannot be resolved: `a` is unset, or depends on itself
def Operand { int n = !not(?); }
//~ 19: error: field `n` of `Operand` cannot be resolved: `!not(?)` has an unset operand
class Narrow<int n> { bits<2> b = n; }
//~ 31: note: field `b` is set here
def Fit : Narrow<4>;
//~ 11: error: field `b` of `Fit` cannot be resolved: `4` does not fit in `bits<2>`
def Index { list<int> l = [1, 2]; int n = l[2]; }
//~ 39: error: field `n` of `Index` cannot be resolved: index `2` is out of range for a list of length 2
def Cast { int n = !cast<int>("1"); }
//~ 16: error: field `n` of `Cast` cannot be resolved: `"1"` of type `string` cannot be converted to `int`
def Open { int a; field int b = !add(a, 1); }
def Reads { int n = Open.b; }
//~ 17: error: field `n` of `Reads` cannot be resolved: `Open.b` is itself unresolved
def Lengths { dag d = !dag(Open, [1], ["a", "b"]); }
//~ 19: error: field `d` of `Lengths` cannot be resolved: the arguments and names of `!dag(Open, [1], ["a", "b"])` differ in number
def Self : Tool { int n = !cast<Tool>("Self").weight; }
//~ 23: error: `Self` cannot read its own field `weight`
def Other { Tool t = !cast<Tool>("Open"); }
//~ 22: error: cannot cast `Open` (a record of no class) to `Tool`
