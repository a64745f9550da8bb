// Multiclasses, `defm` and `NAME`.
class Item<int n> { int number = n; string own = NAME; }
class Tag<string t> { string tag = t; }
multiclass Sizes<int base, int step = 1> {
  def _small : Item<base>;
  def _large : Item<!add(base, step)> { Item other = !cast<Item>(NAME # "_small"); }
  def Pre#NAME : Item<0>;
  def NAME : Item<-1>;
}
multiclass Extra { defvar local = NAME # "!"; def _extra : Item<9>, Tag<local>; }
multiclass Nested<int n> : Extra { defm _in : Sizes<n, step = 10>; }
multiclass OnlyParents<int n> : Sizes<n>, Extra;
multiclass Looping<list<int> all, bit more> {
  foreach n = all in def _#n : Item<n>;
  if more then def _more : Item<100>; else defm _less : Extra;
}
defm Cup : Sizes<1>;
defm Jug : Nested<2>;
defm Mug : OnlyParents<3>;
defm Pot : Sizes<4>, Tag<"trailing class">;
defm Pan : Looping<[1, 2], true>, Extra;
defm Wok : Looping<[], false>;
defm "" : Extra;
defm : Extra;
