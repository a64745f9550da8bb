// Defs whose C++ would not compile, or would give one parameter for another.
// RUN: check --allow all
// RUN: gen type-constraint-decls
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def D : Dialect { let name = "d"; }
class T<dag takes, string name = NAME, list<Trait> traits = []> : TypeDef<D, name, traits> {
  let typeName = name;
  let parameters = takes;
}

def Digit : T<(ins), "1x">;
def First : T<(ins), "Same">;
def Second : T<(ins), "Same">;
def Nameless : T<(ins)> { let typeName = ?; }
def Storage : T<(ins "int":$a)> { let storageClass = "a b"; }
def Scope : T<(ins "int":$a)> { let storageNamespace = "private"; }
def Untyped : T<(ins "":$a)>;
def Reserved : T<(ins "int":$default, "int":$context, "int":$allocator, I32:$emitError)>;
def Getters : T<(ins "int":$a_b, "int":$aB, "int":$impl, "int":$typeID, "int":$mnemonic)> {
  let mnemonic = "getters";
  let hasCustomAssemblyFormat = true;
}
def Unset : T<(ins), "Unset", [NativeTrait<"::d", ?>]>;

def Builders : T<(ins "int":$a)> {
  let builders = [
    AttrOrTypeBuilder<(ins "char":$context, "char":$new, "char":$b, "char":$b)>,
    AttrOrTypeBuilder<(ins "long":$a, CArg<"long", "0">:$b)>,
    AttrOrTypeBuilder<(ins "long":$a)>,
  ];
}

def Odd : Pred;
def Unchecked : T<(ins Type<Odd>:$a)>;
def Dashed : Type<Always> { string cppFunctionName = "is-small"; }
def Once : Type<Always> { string cppFunctionName = "isSmall"; }
def Twice : Type<Always> { string cppFunctionName = "isSmall"; }

let cppNamespace = "::d" in {
  def Size : I32EnumAttr<"Size", "", []>;
  def Shape : I32EnumAttr<"ShapeType", "", []>;
}
def SizeAttr : AttrDef<D, "Size"> { let mnemonic = "size"; }
def ShapeType : T<(ins), "Shape">;
def Verified : T<(ins "bool":$verify)> { let genVerifyDecl = true; }
