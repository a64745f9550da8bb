class C<int a, string b = ""> { string s = a # b; }
//~ 13: note: the argument is declared here
//~ 13: note: the argument is declared here
//~ 13: note: the argument is declared here
def TooFew : C;
//~ 14: error: `C` needs a value for its template argument `a`
def TooMany : C<1, "b", 3>;
//~ 25: error: `C` takes 2 template arguments, but is given 3
def WrongType : C<"one">;
//~ 19: error: template argument `a` has type `int`, but is given `"one"` of type `string`
def Order : C<a = 1, "b">;
//~ 22: error: a positional argument cannot follow a named one
def Twice : C<1, a = 2>;
//~ 18: error: template argument `a` is given twice
def NamedUnset : C<a = ?>;
//~ 20: error: a named argument cannot be `?`
def NoName : C<1 = 2>;
//~ 16: error: `C` has no template argument `1`
def Inline { C c = C<>; }
//~ 20: error: `C` needs a value for its template argument `a`
class Own<int a = a> { int n = a; }
//~ 19: error: `a` is not defined
class BadDefault<int a = "text"> { int n = a; }
//~ 26: error: template argument `a` has type `int`, but is given `"text"` of type `string`
multiclass M<int a> { def "" : C<a>; }
//~ 18: note: the argument is declared here
defm Few : M;
//~ 12: error: `M` needs a value for its template argument `a`
defm Wrong : M<[1]>;
//~ 16: error: expected `int`, but got a list
