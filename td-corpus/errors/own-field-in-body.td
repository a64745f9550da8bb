// A body that worked for another record fails for the def that it reads, however often it ran.
defvar many = !foreach(i, !range(2000), !add(i, 1));
class Sized { int size = 1; }
class Sizes<list<Sized> all> { list<int> sizes = !foreach(one, all, one.size); }
def Own : Sized {
  list<Sized> self = [!cast<Sized>("Own")];
  list<int> through = Sizes<self>.sizes;
  list<int> direct = !foreach(one, self, one.size);
//~ 13: error: `Own` cannot read its own field `size`
}
