// The guard is a field, so the arms see the empty list before it is known. LLVM crashes on !tail.
class Queue<list<int> waiting> {
  bit idle = !empty(waiting);
  int next = !if(idle, 0, !head(waiting));
  list<int> rest = !if(idle, [], !tail(waiting));
}
def Closed : Queue<[]>;
