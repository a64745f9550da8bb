// Dialects, predicates and constraints.
#ifndef MINI_CORE
#define MINI_CORE

def ins;

class Deprecated<string why> {
  string odsDeprecated = why;
}

class Dialect {
  string name = ?;
  string summary = ?;
  string description = ?;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  code extraClassDeclaration = "";
  bit usePropertiesForAttributes = true;
  // Without this macro, a test may give a type a mnemonic and its dialect no parser.
#ifdef PARSER_SWITCHES
  bit useDefaultTypePrinterParser = false;
#endif
}

class Pred;
class CPred<code cpp> : Pred {
  code predExpr = !strconcat("(", cpp, ")");
}
def Always : CPred<"true">;
class Isa<string cppClass> : CPred<"::llvm::isa<" # cppClass # ">($_self)">;

class PredCombinerKind;
foreach how = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # how : PredCombinerKind;

class CombinedPred<PredCombinerKind how, list<Pred> parts> : Pred {
  list<Pred> children = parts;
  PredCombinerKind kind = how;
}
class And<list<Pred> all> : CombinedPred<PredCombinerAnd, all>;
class Or<list<Pred> any> : CombinedPred<PredCombinerOr, any>;
class Neg<Pred inner> : CombinedPred<PredCombinerNot, [inner]>;
class SubstLeaves<string from, string to, Pred inner>
    : CombinedPred<PredCombinerSubstLeaves, [inner]> {
  string pattern = from;
  string replacement = to;
}
class Concat<string before, Pred inner, string after> : CombinedPred<PredCombinerConcat, [inner]> {
  string prefix = before;
  string suffix = after;
}

class Constraint<Pred test, string text = ""> {
  string summary = text;
  Pred predicate = test;
}

#endif
