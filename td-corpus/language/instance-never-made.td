// An instance whose arguments become known only by dropping an unknown part makes no record.
class Count<int n> { int value = n; }
class Sized<list<int> l> { Count count = Count<!size(l)>; }
class Single<int x> : Sized<[x]>;

class Chosen<bit first, int a, int b> { Count count = Count<!cond(first: a, true: b)>; }
class First<int b> : Chosen<1, 10, b>;

class Mapped<list<int> l, int k> { Count count = Count<!size(!foreach(e, l, !add(e, k)))>; }
class Nothing<int k> : Mapped<[], k>;

// These never look at the unknown part, or bind it themselves, so each makes a record.
class Picked<bit first, int a, int b> { Count count = Count<!if(first, a, b)>; }
class Early<int b> : Picked<1, 20, b>;
class Masked<int a, int b> { Count count = Count<!and(a, b)>; }
class Cleared<int b> : Masked<0, b>;
class Summed<list<int> l> { Count count = Count<!foldl(0, l, sum, e, !add(sum, e))>; }
class Thirty : Summed<[10, 20]>;

def Last { Count count = Count<99>; }
