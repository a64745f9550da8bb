// Traits and interfaces.
#ifndef MINI_TRAITS
#define MINI_TRAITS

include "mlir/IR/MiniCore.td"

class Trait;
class TraitList<list<Trait> members> : Trait {
  list<Trait> traits = members;
}
// The traits that an op must list ahead of this one.
class After<list<Trait> earlier> {
  list<Trait> dependentTraits = earlier;
}

class NativeTrait<string namespace, string name> : Trait {
  string cppNamespace = namespace;
  string trait = name;
  code extraConcreteClassDeclaration = "";
  code extraConcreteClassDefinition = "";
}
class NativeOpTrait<string name, list<Trait> earlier = []>
    : NativeTrait<"::mlir::OpTrait", name>, After<earlier>;
class StructuralOpTrait;

def Commutative : NativeOpTrait<"IsCommutative">;
def ConstantLike : NativeOpTrait<"ConstantLike">;
def Terminator : NativeOpTrait<"IsTerminator">;
def Elementwise : NativeOpTrait<"Elementwise">;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;

class GenInternalTrait<string name> : Trait, After<[]> {
  string trait = "::mlir::OpTrait::" # name;
}
def FirstAttrDerivedResultType : GenInternalTrait<"FirstAttrDerivedResultType">;

foreach side = ["Operand", "Result"] in {
  def SameVariadic # side # Size : GenInternalTrait<"SameVariadic" # side # "Size">;
  def AttrSized # side # Segments
      : NativeOpTrait<"AttrSized" # side # "Segments">, StructuralOpTrait;
}

class PredTrait<string text, Pred test> : Trait {
  Pred predicate = test;
  string summary = text;
}
class PredOpTrait<string text, Pred test, list<Trait> earlier = []>
    : PredTrait<text, test>, After<earlier>;

class AllTypesMatch<list<string> names> : PredOpTrait<
    "all of {" # !interleave(names, ", ") # "} have same type",
    And<!foreach(name, !tail(names),
      CPred<"$" # !head(names) # ".getType() == $" # name # ".getType()">)>> {
  list<string> values = names;
}
class TypesMatchWith<string text, string from, string to, string how> : PredOpTrait<
    text, CPred<"$" # to # ".getType() == " # !subst("$_self", "$" # from # ".getType()", how)>> {
  string lhs = from;
  string rhs = to;
  string transformer = how;
}
class ShapedTypeMatchesElementCountAndTypes<string whole, string parts> : PredOpTrait<
    parts # " are the elements of " # whole, CPred<"isMadeOf($" # whole # ", $" # parts # ")">> {
  string shaped = whole;
  string elements = parts;
}

class InterfaceMethod<string text, string returns, string method, dag takes = (ins),
                      code shared = "", code fallback = ""> {
  string name = method;
  dag arguments = takes;
  string returnType = returns;
  string description = text;
  code body = shared;
  code defaultBody = fallback;
}
class StaticInterfaceMethod<string text, string returns, string method, dag takes = (ins),
                            code shared = "", code fallback = "">
    : InterfaceMethod<text, returns, method, takes, shared, fallback>;

class Interface<string name, list<Interface> bases = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = bases;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  code extraClassOf = "";
}
class InterfaceTrait<string name> : NativeTrait<"", name # "::Trait"> {
  code extraTraitClassDeclaration = "";
}
class OpInterface<string name, list<Interface> bases = []>
    : Interface<name, bases>, InterfaceTrait<name>, After<[]> {
  code verify = "";
  bit verifyWithRegions = false;
}

class DeclareInterfaceMethods<list<string> names> {
  list<string> alwaysOverriddenMethods = names;
}
class DeclareOpInterfaceMethods<OpInterface of, list<string> names = []>
    : OpInterface<of.cppInterfaceName, of.baseInterfaces>, DeclareInterfaceMethods<names> {
  let cppNamespace = of.cppNamespace;
  let methods = of.methods;
}

#endif
