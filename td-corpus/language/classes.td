// Forward declarations, defaults, named arguments and inheritance.
class Node;
class Link<Node to> { Node target = to; }
class Node { list<Link> links = []; }
class Box<int width, int height = width, string label = "box" # width> {
  int area = !mul(width, height);
  string text = label;
  string own = NAME;
}
class Heavy { int weight = 10; string text = "heavy"; }
class Crate<int side> : Box<side, label = "crate">, Heavy { let weight = !add(area, 1); }
class Empty {}
def Plain : Box<2>;
def Named : Box<height = 3, width = 4>;
def Mixed : Box<5, label = "five">;
def Unset : Box<1, 1, ?>;
def Big : Crate<9>, Empty<> { int extra = weight; }
def Root : Node;
def Leaf : Node { let links = [Link<Root>]; }
def Redeclared : Heavy { int weight = 11; }
