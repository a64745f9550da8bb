class Dish;
defset list<Dish> Dishes = {
  def Soup : Dish;
  def Stew : Dish { let price = 1; }
//~ 25: error: there is no field `price` to set
//~ 25: help: `let` sets a field that exists; declare a new one with its type
}
// The set lacks a member only because of that error.
assert !eq(!size(Dishes), 2), "a dish is missing";
