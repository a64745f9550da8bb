// Type constraints.
#ifndef MINI_TYPES
#define MINI_TYPES

include "mlir/IR/MiniCore.td"

class TypeConstraint<Pred test, string text, string cpp> : Constraint<test, text> {
  string cppType = cpp;
}
class Type<Pred test, string text = "", string cpp = "::mlir::Type">
    : TypeConstraint<test, text, cpp> {
  string builderCall = "";
  string description = "";
}
class BuildableType<code call> {
  code builderCall = call;
}

class Repeated<Type each, string prefix>
    : TypeConstraint<each.predicate, prefix # each.summary, each.cppType> {
  Type baseType = each;
}
class Optional<Type each> : Repeated<each, "">;
class Variadic<Type each> : Repeated<each, "variadic of ">;
class VariadicOfVariadic<Type each, string sizes> : Variadic<each> {
  string segmentAttrName = sizes;
}

class TypeOfClass<string name, string text>
    : Type<Isa<"::mlir::" # name>, text, "::mlir::" # name>;

def AnyType : Type<Always, "any type">;
def AnyInteger : TypeOfClass<"IntegerType", "integer">;
def AnyFloat : TypeOfClass<"FloatType", "floating-point">;
def AnyTensor : TypeOfClass<"TensorType", "tensor of any type values">;
def Index : TypeOfClass<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;

class I<int width> : TypeOfClass<"IntegerType", width # "-bit signless integer"> {
  int bitwidth = width;
  let predicate = CPred<"$_self.isSignlessInteger(" # width # ")">;
  let builderCall = "$_builder.getIntegerType(" # width # ")";
}
foreach width = [1, 8, 16, 32, 64] in
  def "I" # width : I<width>;

foreach width = [32, 64] in
  def "F" # width : TypeOfClass<"FloatType", width # "-bit float"> {
    let predicate = CPred<"$_self.isF" # width # "()">;
    let builderCall = "$_builder.getF" # width # "Type()";
  }

class AnyTypeOf<list<Type> choices>
    : Type<Or<!foreach(one, choices, one.predicate)>,
           !interleave(!foreach(one, choices, one.summary), " or ")>;

#endif
