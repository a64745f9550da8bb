// `!sort` is stable, and orders by a number or a string.
class Dish<int p> { int price = p; }
def Pie : Dish<3>; def Soup : Dish<1>; def Stew : Dish<3>;
class Sorted<list<Dish> dishes> {
  list<Dish> cheapFirst = !sort(dish, dishes, dish.price);
  list<Dish> byName = !sort(dish, dishes, !cast<string>(dish));
}
def Menu : Sorted<[Stew, Soup, Pie]>;
def Nothing : Sorted<[]>;
def Numbers { list<int> down = !sort(n, [2, -1, 10], !sub(0, n)); }
