// An operand that adds nothing still decides whether the result is code, and its type.
class Tool;
class Saw : Tool;
def Rip : Saw;
def Joined {
  string a = !strconcat("text", [{}]);
  string b = !strconcat([{}], "text");
  string c = !strconcat("", [{code}]);
  string d = !strconcat([{code}], "");
  string e = !subst("absent", "x", [{code}]);
  string f = !subst("tex", "x", "te");
  list<Tool> g = !listconcat([]<Tool>, [Rip]);
  bit h = !eq("same", [{same}]);
}
