// `!size` is known while `x` is not. LLVM 22 then leaves `Count<1>` unevaluated for good.
class Count<int n> { int value = n; }
class Sized<list<int> l> { Count count = Count<!size(l)>; }
class Single<int x> : Sized<[x]>;
def One : Single<7>;
