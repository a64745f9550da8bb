// Rewrite rules.
#ifndef MINI_PATTERN_BASE
#define MINI_PATTERN_BASE

include "mlir/IR/OpBase.td"

foreach word = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def !cast<string>(word);

class Pattern<dag from, list<dag> to, list<dag> when = [], list<dag> after = [], dag bonus = (addBenefit 0)> {
  dag sourcePattern = from;
  list<dag> resultPatterns = to;
  list<dag> constraints = when;
  list<dag> supplementalPatterns = after;
  dag benefitDelta = bonus;
}
class Pat<dag from, dag to, list<dag> when = [], list<dag> after = [], dag bonus = (addBenefit 0)>
    : Pattern<from, [to], when, after, bonus>;

class NativeCodeCall<string cpp, int count = 1> {
  string expression = cpp;
  int numReturns = count;
}
class NativeCodeCallVoid<string cpp> : NativeCodeCall<cpp, 0>;

class ConstantAttr<Attr of, string cpp> : AttrConstraint<CPred<"isConstant($_self, " # cpp # ")">, "constant " # cpp> {
  Attr attr = of;
  string value = cpp;
}

#endif
