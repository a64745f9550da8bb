// `!if` and `!cond`, and the type that their arms have in common.
class Animal; class Pet : Animal; class Wild : Animal;
def Cat : Pet; def Fox : Wild;
class Choices<int n> {
  string sign = !cond(!lt(n, 0) : "minus", !eq(n, 0) : "zero", true : "plus",);
  int guarded = !if(n, !div(12, n), 0);
  Animal animal = !if(n, Cat, Fox);
  list<Animal> animals = !if(n, [Cat], [Fox]);
  list<int> maybeEmpty = !if(n, [n], []);
  string maybeUnset = !if(n, "set", ?);
  bits<2> pair = !if(n, 0b10, 1);
  bit shortCircuit = !and(n, !eq(!div(n, n), 1));
}
def Minus : Choices<-1>;
def Zero : Choices<0>;
def Plus : Choices<3>;
