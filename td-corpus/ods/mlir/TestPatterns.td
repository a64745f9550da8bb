// The ops and the C++ that the tests of rewrite rules use.
include "mlir/IR/PatternBase.td"
include "mlir/TestDialect.td"

def Empty : T_Op<(ins), (outs I32:$out)>;
def Keep : T_Op<(ins AnyType:$item), (outs AnyType:$out)>;
def Mix : T_Op<(ins AnyType:$left, AnyType:$right), (outs I32:$out)>;
def Tag : T_Op<(ins AnyType:$item, I32Attr:$amount, StrAttr:$note), (outs I32:$out)>;
def Old : T_Op<(ins I64Prop:$count), (outs I32:$out)>;
def Pair : T_Op<(ins AnyType:$item), (outs I32:$first, I32:$second)>;
def Bag : T_Op<(ins Variadic<AnyType>:$items), (outs I32:$out)>;
def Maybe : T_Op<(ins Optional<AnyType>:$item), (outs I32:$out)>;
def Drop : T_Op<(ins AnyType:$item), (outs)>;

class Call<string cpp, int count = 1> : NativeCodeCall<cpp, count>;
def Unused : Constraint<CPred<"$_self.use_empty()">, "unused">;
def Alike : Constraint<CPred<"$0.getType() == $1.getType()">, "alike">;
