class Vehicle<int wheels> { int count = wheels; }
multiclass Fleet { def _1; }
//~ 24: note: while it is applied to this record
def Bicycle : Vehicle<2>;
def A : Vehical<2>;
//~ 9: error: class `Vehical` is not defined
//~ 9: help: did you mean `Vehicle`?
def B { Vehicle v = Bicycel; }
//~ 21: error: `Bicycel` is not defined
//~ 21: help: did you mean `Bicycle`?
def C : Vehicle<2> { let cuont = 3; }
//~ 26: error: there is no field `cuont` to set
//~ 26: help: did you mean `count`?
def D { int n = Bicycle.cont; }
//~ 25: error: `Bicycle` of type `Vehicle` has no field `cont`
//~ 25: help: did you mean `count`?
def E { int n = !szie([1]); }
//~ 17: error: there is no operator `!szie`
//~ 17: help: did you mean `!size`?
def F : Vehicle<weels = 2>;
//~ 17: error: `Vehicle` has no template argument `weels`
//~ 17: help: did you mean `wheels`?
def G { Vehicle v = Vehicle; }
//~ 21: error: `Vehicle` is not defined
//~ 21: help: `Vehicle` is a class; to make a record of it, give `int wheels` in angle brackets
def H : Fleet;
//~ 9: error: class `Fleet` is not defined
//~ 9: help: it is a multiclass, for use with `defm`
def I : Bicycle;
//~ 9: error: class `Bicycle` is not defined
//~ 9: help: it is a def, not a class
defm J : Vehicle<2>;
//~ 10: error: multiclass `Vehicle` is not defined
//~ 10: help: it is a class, for use with `def`
defm K : Flete;
//~ 10: error: multiclass `Flete` is not defined
//~ 10: help: did you mean `Fleet`?
def L { string s = NAME; }
//~ 20: error: `NAME` is not defined
//~ 20: help: `NAME` exists in classes and multiclasses
def M { Vehicel v; }
//~ 9: error: class `Vehicel` is not defined
//~ 9: help: did you mean `Vehicle`?
def N { Vehicle v = !cast<Vehicle>("Bicicle"); }
//~ 17: error: record `Bicicle` is not defined
//~ 17: help: did you mean `Bicycle`?
def O { strng s; }
//~ 9: error: class `strng` is not defined
//~ 9: help: did you mean `string`?
let colour = 1 in def P : Vehicle<2>;
//~ 5: error: there is no field `colour` to set
//~ 23: note: while it is applied to this record
//~ 5: help: `let` sets a field that exists; declare a new one with its type
let colour = 1 in defm Q : Fleet;
//~ 5: error: there is no field `colour` to set
//~ 28: note: from this `defm`
//~ 5: help: `let` sets a field that exists; declare a new one with its type
