// Places where one token of lookahead, or a simple lexer, goes wrong.
/* Block comments /* nest */ and go on. */
def op;
def 2nd { int 3d = 3; int 0xyz = 3d; int 0b2 = 2; }
defvar stem = "Cup";
def stem{ int body = 1; }
def Un#known#1 { string trailing = "a" #; list<int> list_ = [1] #; }
def Trailing# { }
def Ranges {
  bits<8> byte = 0b11001010;
  bits<3> joined = byte{1-3};
  bits<3> spaced = byte{1 - 3};
  bits<3> halfSpaced = byte{1 -3};
  bits<3> dots = byte{1...3};
  list<int> all = [10, 11, 12, 13];
  int element = all[1];
  list<int> single = all[1,];
  list<int> span = all[1-3];
  list<list<int>> closes = [[1], []<int>];
}
defvar ops = [op, 2nd];
def Dags {
  dag slice = (ops [1]);
  dag sliceThenArgument = (ops [0] 5, [1, 2], {1, 0});
  dag namedOperator = (op:$name [1, 2], {1, 0});
  dag onlyNames = (op $a, $b);
}
def Words { int append = 1; int prepend = 2; let append = 3; }
class Word { int prepend = 0; }
let prepend = 4 in def MoreWords : Word;
