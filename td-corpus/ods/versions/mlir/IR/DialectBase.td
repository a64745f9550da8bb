// Base classes as an MLIR newer than tdr might have them.
def ins;
def outs;
def region;
def successor;

class Dialect {
  string name = ?;
  string cppNamespace = name;
  bit isSealed = 0;
  string banner = "dialect " # name;
}

class Constraint;
class TypeConstraint<int lanes = 1> : Constraint {
  int laneCount = lanes;
}

class Op<Dialect owner, string shortName> {
  Dialect opDialect = owner;
  string opName = shortName;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  bit hasShinyHook = 0;
}

// No op uses it, so it affects nothing.
def Wide : TypeConstraint<8>;
