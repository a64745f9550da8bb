// Ill-formed attribute and type defs.
// RUN: check
include "mlir/IR/AttrTypeBase.td"

def D : Dialect { let name = "d"; }
class APIntParameter;
class T<dag takes> : TypeDef<D, NAME> {
  let typeName = NAME;
  let parameters = takes;
}

def unnamed_parameter : T<(ins "int":$a, "int")>;
def repeated_parameter : T<(ins "int":$a, "int":$a)>;
def parameter_without_type : T<(ins 4:$a)>;
def raw_ap_int : T<(ins "const ::llvm::APInt &":$a)>;
def ap_ints_in_a_list : T<(ins "::llvm::ArrayRef<::llvm::APInt>":$a)>;
def unnamed_builder_parameter : T<(ins "int":$a)> {
  let builders = [AttrOrTypeBuilder<(ins "char")>];
}
def no_mnemonic : T<(ins)> { let hasCustomAssemblyFormat = true; }

let mnemonic = "m" in {
  def no_format : T<(ins "int":$a)>;
  let assemblyFormat = "$a" in {
    def two_formats : T<(ins "int":$a)> { let hasCustomAssemblyFormat = true; }
    def no_accessors : T<(ins "int":$a)> { let genAccessors = false; }
  }
}

def Blank : Pred;
def trait_without_condition : TypeDef<D, "NoCondition", [PredTrait<"holds", Blank>]> {
  let typeName = "no_condition";
  let parameters = (ins "int":$a);
}
