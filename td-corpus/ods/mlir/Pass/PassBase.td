// Passes, of the miniature ODS base.
#ifndef MINI_PASS_BASE
#define MINI_PASS_BASE

class Option<string variable, string flag, string cpp, string initial, string text,
             string more = ""> {
  string argument = flag;
  string cppName = variable;
  string type = cpp;
  string description = text;
  string defaultValue = initial;
  string additionalOptFlags = more;
}
class ListOption<string variable, string flag, string cpp, string text>
    : Option<variable, flag, cpp, "", text>;

class Statistic<string variable, string label, string text> {
  string name = label;
  string cppName = variable;
  string description = text;
}

class PassBase<string flag, string parent> {
  string argument = flag;
  string summary = "";
  string description = "";
  string baseClass = parent;
  code constructor = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  list<string> dependentDialects = [];
}
class Pass<string flag, string on = ""> : PassBase<flag, "::mlir::OperationPass<" # on # ">">;

#endif
