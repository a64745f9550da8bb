// Operators on lists.
class Lists<list<int> l, int n> {
  list<int> joined = !listconcat(l, [n], l);
  list<int> repeated = !listsplat(n, n);
  list<int> removed = !listremove(l, [n, 9]);
  list<int> flat = !listflatten([l, []<int>, [n]]);
  list<int> alreadyFlat = !listflatten(l);
  int first = !head(l);
  list<int> rest = !tail(l);
  list<int> measures = [!size(l), !empty(l)];
  list<list<int>> ranges = [!range(n), !range(l), !range(1, n), !range(n, -3, -2), !range(0, 7, 3)];
  list<string> mapped = !foreach(x, l, "n" # !add(x, n));
  list<int> kept = !filter(x, l, !gt(x, n));
  int sum = !foldl(n, l, total, x, !add(total, x));
  list<int> reversed = !foldl([]<int>, l, done, x, [x] # done);
  list<list<int>> table = !foreach(x, l, !foreach(y, l, !mul(x, y)));
}
def Several : Lists<[1, 2, 3, 2], 2>;
def One : Lists<[5], 0>;
