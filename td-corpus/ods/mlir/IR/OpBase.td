// A miniature stand-in for MLIR's ODS base, so that tests and examples need no MLIR files.
// Class and field names are MLIR's, because they are the interface that tools read.
#ifndef MINI_OP_BASE
#define MINI_OP_BASE

include "mlir/IR/MiniAttrs.td"
include "mlir/IR/MiniTraits.td"

// Dag operators.
def outs;
def region;
def successor;

class Region<Pred test, string text = ""> : Constraint<test, text>;
class VariadicRegion<Region each> : Region<each.predicate, each.summary>;
class SizedRegion<int count>
    : Region<CPred<"$_self.getBlocks().size() == " # count>, "region with " # count # " blocks">;
def AnyRegion : Region<Always, "any region">;

class Successor<Pred test, string text = ""> : Constraint<test, text>;
class VariadicSuccessor<Successor each> : Successor<each.predicate, each.summary>;
def AnySuccessor : Successor<?, "any successor">;

// A constraint with a description and decorators for one use of it.
class OpVariableDecorator;
class OpVariable<Constraint inner, string text, list<OpVariableDecorator> marks> {
  string summary = text;
  Constraint constraint = inner;
  list<OpVariableDecorator> decorators = marks;
}
class Arg<Constraint inner, string text = "", list<OpVariableDecorator> marks = []>
    : OpVariable<inner, text, marks>;
class Res<Constraint inner, string text = "", list<OpVariableDecorator> marks = []>
    : OpVariable<inner, text, marks>;

class CArg<string cpp, string fallback = ""> {
  string type = cpp;
  string defaultValue = fallback;
}
class OpBuilder<dag takes, code does = ""> {
  dag dagParams = takes;
  code body = does;
}

class Op<Dialect owner, string shortName, list<Trait> listed = []> {
  Dialect opDialect = owner;
  string opName = shortName;
  list<Trait> traits = listed;
  string summary = "";
  string description = "";

  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = false;

  string cppNamespace = owner.cppNamespace;
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = false;
  bit hasFolder = false;
  bit hasVerifier = false;
  bit hasRegionVerifier = false;
  bit hasCanonicalizer = false;
  bit hasCanonicalizeMethod = false;
  bit useCustomPropertiesEncoding = false;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

#endif
