// No hint suggests what would be an error too.
class Cart<int wheels = 4> { int count = wheels; }
class Van<int seats, Cart trailer, int doors = 2> { list<int> all = [seats, trailer.count, doors]; }
deftype Number = int;
def Kart1;
def Cart12 : Cart;
def A { Cart c = Cart; }
//~ 18: error: `Cart` is not defined
//~ 18: help: `Cart` is a class; `Cart<>` makes a record of it
def B { Van v = Van; }
//~ 17: error: `Van` is not defined
//~ 17: help: `Van` is a class; to make a record of it, give `int seats`, `Cart trailer` in angle brackets
def C : Dog;
//~ 9: error: class `Dog` is not defined
def D : Numbr;
//~ 9: error: class `Numbr` is not defined
def E { Numbr n = 1; }
//~ 9: error: class `Numbr` is not defined
//~ 9: help: did you mean `Number`?
class Truck : Trucks;
//~ 15: error: class `Trucks` is not defined
def F { int total = totl; }
//~ 21: error: `totl` is not defined
def G : Cart { let count = cuont; }
//~ 28: error: `cuont` is not defined
def H { Pet owner = 1; }
//~ 9: error: class `Pet` is not defined
def I { Cart c = !cast<Cart>("Kart2"); }
//~ 14: error: record `Kart2` is not defined
//~ 14: help: did you mean `Cart12`?
