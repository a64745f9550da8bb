// `#` on strings, numbers, records and lists.
def Tea;
defvar word = "leaf";
class Pastes<string s, int n, list<int> l> {
  string text = s # n # "!" # Tea;
  string numbers = n # n;
  list<int> lists = l # [n] # l;
}
def Applied : Pastes<"cup", -2, [1]>;
def Globals { string left = word # "s"; string right = "tea" # word; string unknown = "a" # b; }
def word # word;
def "With space" # 1;
def !strconcat("Com", "puted");
def Kinds { string bits_ = 0b11 # ""; string truth = true # ""; string code_ = [{a}] # "b"; }
// Chains whose parts become known together, one by one, or make a long text.
class Chain<string a, string b> {
  string late = "?";
  string plain = a # "-" # b # "-" # a;
  string code_ = a # [{ c }] # b;
  string partly = a # late # b # "!";
}
class Halfway<string b> : Chain<"a", b>;
def Short : Halfway<""> { let late = [{l}]; }
def Long : Chain<!interleave(!listsplat("0123456789", 13), ""), "b">;
