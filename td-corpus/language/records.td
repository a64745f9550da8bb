// Operators on records and types.
class Tool { int weight = 1; }
class Sharp;
def Saw10 : Tool, Sharp; def Saw9 : Tool, Sharp; def Mallet : Tool { let weight = 3; }
class Probe<string name, Tool t, int maybe> {
  bit exists = !exists<Tool>(name);
  int weight = !if(exists, !cast<Tool>(name).weight, 0);
  string named = !cast<string>(t) # !cast<string>(t.weight);
  list<bit> kinds = [!isa<Tool>(t), !isa<int>(maybe), !isa<string>(maybe)];
  bit given = !initialized(maybe);
  Tool swapped = !subst(Mallet, Saw9, t);
  list<Tool> all = !instances<Tool>();
  list<Sharp> matching = !instances<Sharp>(name);
}
def Known : Probe<"Saw9", Mallet, 1>;
def Unknown : Probe<"Drill", Saw10, 2>;
def Itself : Tool { Tool self = !cast<Tool>("Itself"); bit here = !exists<Tool>("Itself"); }
def Casts {
  bits<4> toBits = !cast<bits<4>>(5);
  int toInt = !cast<int>(0b11);
  bit toBit = !cast<bit>(1);
  list<bit> unset = [!initialized(?), !initialized([?]<int>)];
  string shown = !repr(Mallet);
}
