// The dialect `t`, in which a test writes an op as one def.
include "mlir/IR/OpBase.td"
#ifndef NO_INFER
include "mlir/Interfaces/InferTypeOpInterface.td"
#endif

def T_Dialect : Dialect { let name = "t"; }

class T_Op<dag takes, dag gives, list<Trait> traits = []> : Op<T_Dialect, NAME, traits> {
  let arguments = takes;
  let results = gives;
}
