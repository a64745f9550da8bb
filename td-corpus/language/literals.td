// Every kind of literal.
def Numbers {
  list<int> decimal = [0, 7, +7, -7, 007, 9223372036854775807, -9223372036854775808];
  list<int> hex = [0x0, 0xfF, 0x7fffffffffffffff, 0xffffffffffffffff];
  int wraps = 18446744073709551615;
  bits<4> binary = 0b0010;
  int fromBinary = 0b101;
  list<bit> truth = [true, false];
}
def Texts {
  string empty = "";
  string escapes = "a\\b\'c\"d\te\nf";
  string joined = "one" "two" /* between */
                  "three";
  string commentLike = "// /* #ifdef";
  string accents = "crème brûlée 🍮";
  code block = [{ if (a[i]) { return "x\n"; } // kept
  }];
  code fromString = "plain";
  string fromCode = [{block}];
  code emptyBlock = [{}];
}
def Unset { bit a; bits<2> b; int c; string d; code e; list<int> f; dag g; int h = ?; bits<0> i = {}; }
