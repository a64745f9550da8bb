// LLVM 22 refuses the first, and prints the second with no value.
def op;
def Edges {
  list<int> flat = !listflatten([]<list<int>>);
  string name = !getdagopname((op));
}
