// Elements and slices of lists, and fields of records.
class Point<int px> { int x = px; list<int> around = [!sub(px, 1), !add(px, 1)]; }
class Slices<list<int> all, int i, list<Point> points> {
  int element = all[i];
  list<int> one = all[i,];
  list<int> span = all[i...3];
  list<int> down = all[3...1];
  list<int> mixed = all[0, 2-3, i];
  list<int> byList = all[[2, 0],];
  int chained = points[i].around[0];
}
def Applied : Slices<[10, 11, 12, 13], 1, [Point<5>, Point<7>]>;
defvar element = [[1, 2], [3]][0][1];
def Literal { int n = element; list<int> comma = [1, 2,]; }
