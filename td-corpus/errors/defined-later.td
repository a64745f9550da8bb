def Soup : Dish;
//~ 12: error: class `Dish` is not defined
//~ 12: help: it is defined only later, at defined-later.td:4:7
class Dish;
def Menu { Dish first = Stew; }
//~ 25: error: `Stew` is not defined
//~ 25: help: it is defined only later, at defined-later.td:8:5
def Stew : Dish;
