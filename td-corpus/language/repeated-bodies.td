// One body meets the same element thousands of times, while what it looks up changes.
class Part;
class Later;
class Early : Later;
def Bolt : Early;

class Probe<list<string> names, list<Later> parts> {
  int found = !foldl(0, !foreach(name, names, !exists<Part>(name)), sum, one, !add(sum, one));
  int matched = !size(!filter(part, parts, !isa<Part>(part)));
}
defvar nuts = !listsplat("Nut", 2000);
defvar bolts = !listsplat(Bolt, 2000);

def Before : Probe<nuts, bolts>;
def Nut : Part;
def Between : Probe<nuts, bolts>;
class Later : Part;
def After : Probe<["Nut"], [Bolt]>;
