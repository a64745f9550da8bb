// `let append` and `let prepend`, on each type that can grow.
def op;
class Base { list<int> items = [1]; string text = "m"; code body = [{b;}]; dag args = (op 1:$a); list<int> unset; }
class Grown<int n> : Base { let append items = [n]; let prepend text = "<" # n; }
def Chain : Grown<2> {
  let append items = [3];
  let prepend items = [0];
  let append body = [{c;}];
  let append args = (op 2:$b);
  let prepend args = (op 0);
  let append unset = [7];
}
multiclass Two { def _a : Base; def _b : Grown<5>; }
let append items = [8] in let append items = [9] in defm Outer : Two;
def Replaced : Grown<2> { let items = [4]; let append items = [5]; }
