// no-dialect.err: doc
// no-dialect.passes.md: pass-doc
// no-dialect.interfaces.md: op-interface-docs
include "mlir/IR/OpBase.td"

class Option<string flag, string cpp, string fallback, string text> {
  string argument = flag;
  string type = cpp;
  string defaultValue = fallback;
  string description = text;
}
class ListOption<string flag, string cpp, string text> : Option<flag, cpp, "", text>;
class Statistic<string title, string text> {
  string name = title;
  string description = text;
}
class PassBase<string flag> { string argument = flag; }

def First : PassBase<"sweep"> {
  string summary = "Sweeps the floor";
  string description = "Removes *crumbs*.";
  list<Option> options = [Option<"rounds", "int", "2", "how often">,
                          ListOption<"rooms", "std::string", "front | back">];
  list<Statistic> statistics = [Statistic<"crumbs", "how many were found">];
}
def Second : PassBase<"air">;

def Edible : OpInterface<"EdibleInterface">;
def Sliceable : OpInterface<"SliceableInterface", [Edible]> {
  let description = "Can be cut.";
  let methods = [
    InterfaceMethod<"Cuts it.", "void", "slice", (ins "int":$parts, "bool":$thin)>,
    InterfaceMethod<"", "int", "twice", (ins), "return 2;">,
    StaticInterfaceMethod<"", "int", "most", (ins), "", "return 9;">,
  ];
}
