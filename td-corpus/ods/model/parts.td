// One op with every kind of part, and the C++ class names that def names give.
// RUN: eval --op t.all
// RUN: eval --op T_AllOp --json
// RUN: ops
include "mlir/TestDialect.td"
include "mlir/IR/EnumAttr.td"

def Flags : I32BitEnum<"Flags", "marks", [I32BitEnumCaseBit<"Cold", 0>, I32BitEnumCaseBit<"Frail", 2, "frail">]>;
def Side : I32EnumAttr<"Side", "a side", [I32EnumAttrCase<"Left", 1, "left">]> { let cppNamespace = "::t"; }

def Root : OpInterface<"Root">;
def Stem : OpInterface<"Stem", [Root]>;
def Leaf : OpInterface<"Leaf", [Stem, Root]> {
  let methods = [
    StaticInterfaceMethod<"", "int", "needed", (ins "bool":$fast)>,
    InterfaceMethod<"", "int", "named", (ins), "", "return 1;">,
    InterfaceMethod<"", "int", "unnamed", (ins), "", "return 2;">,
    InterfaceMethod<"", "int", "shared", (ins), "return 3;">
  ];
}
def Inner : TraitList<[Elementwise, Vectorizable]>;
def Outer : TraitList<[Inner, Commutative]>;

def T_AllOp : Op<T_Dialect, "all",
    [Commutative, Outer, DeclareOpInterfaceMethods<Leaf, ["named"]>, SameVariadicOperandSize]> {
  let summary = "Has \"everything\"";
  let arguments = (ins OptionalAttr<Side>:$side, Arg<I32, "the first">, EnumProp<Flags>:$flags,
                       VariadicOfVariadic<Index, "sizes">:$groups, DenseI32ArrayAttr:$sizes,
                       DefaultValuedProp<I64Prop, "7">:$level);
  let results = (outs Optional<F32>:$maybe);
  let regions = (region SizedRegion<1>:$body, VariadicRegion<AnyRegion>:$cases);
  let successors = (successor AnySuccessor, VariadicSuccessor<AnySuccessor>:$others);
  let builders = [OpBuilder<(ins "int":$a, CArg<"bool", "true">:$b), "work(a);">];
  let hasCustomAssemblyFormat = true;
  DerivedAttr width = DerivedAttr<"int", "return 1;">;
}

def _Hidden_Op : Op<T_Dialect, "leading">;
def Trailing_ : Op<T_Dialect, "trailing">;
def T_Two_Parts : Op<T_Dialect, "two"> { let cppNamespace = ""; }
