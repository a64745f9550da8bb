// RUN: check
include "mlir/Interfaces/InferTypeOpInterface.td"

def D : Dialect { let name = "d"; }
class Giving<Type type, list<Trait> traits = [], code extra = ""> : Op<D, !tolower(NAME), traits> {
  let results = (outs type);
  let extraClassDeclaration = extra;
}
defvar method = [{static LogicalResult inferReturnTypes(MLIRContext *, std::optional<Location>,
    ValueRange, DictionaryAttr, OpaqueProperties, RegionRange, SmallVectorImpl<Type> &);}];

def Adapted : Giving<I32, [InferTypeOpAdaptor]>;
def Shaped : Giving<I32, [InferTensorType]>;
def ByHand : Giving<I32, [], method>;

def FineOpen : Giving<AnyType, [InferTypeOpAdaptor]>;
def FineListed : Giving<I32, [InferTypeOpInterface], method>;
def FineComment : Giving<I32, [], "/* " # method # " */">;
def FineOverload : Giving<I32, [], "void inferReturnTypes(RegionRange, SmallVectorImpl<Type> &);">;
def FineCall : Giving<I32, [], "void f() { inferReturnTypes(a, b, c, d, e, RegionRange{}, g); }">;
