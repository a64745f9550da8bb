class Trait;
class Native : Trait;
class Group : Trait;
def Commutative : Native;
def Isolated : Native;
def Pure : Group;

// The place's type lets `!listremove` take lists of unrelated classes, and an empty one.
class Op<list<Trait> given> { list<Trait> traits = given; }
def Mixed : Op<!listremove([Commutative, Isolated], [Pure])>;
def Empty : Op<!listremove([], [Pure])>;
class Without<list<Native> given> : Op<!listremove(given, [Pure, Isolated])>;
def Inherited : Without<[Commutative, Isolated]>;

// A paste that can never be evaluated does no harm until a def needs it.
defvar unused = [1] # "s";
class Unused<int n> { list<int> l = [1] # n; }

// The element hides the accumulator.
def OneName { int n = !foldl(0, [1, 2], x, x, x); }

// The place's type is that of the element, not of the range.
def Indexed { int n = !range(2, 5)[1]; }
