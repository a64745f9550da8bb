// LLVM 22 takes each of these defaults for a missing argument.
class Tool; def Saw : Tool;
class Defaults<list<int> l, string name, int sum = !foldl(0, l, total, x, !add(total, x)),
               int exists = !exists<Tool>(name), int maybe = !if(sum, 1, ?)> {
  list<int> values = [sum, exists, maybe];
}
def Applied : Defaults<[1, 2], "Saw">;
