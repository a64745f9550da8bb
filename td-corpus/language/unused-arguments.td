// Unused template arguments are warnings, and the records still come out.
class Partly<int used, int unused> { int n = used; }
//~ 28: warning: unused template argument: Partly:unused [unused-template-argument]
class InDefault<int a, int b = a> { int n = b; }
class InParent<int a> : Partly<a, 0>;
multiclass Ignores<string unused> { def _x; }
//~ 27: warning: unused template argument: Ignores::unused [unused-template-argument]
defm A : Ignores<"s">;
