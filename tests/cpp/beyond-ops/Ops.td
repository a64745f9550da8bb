// Ops whose names collide with C++ or with generated code.
include "mlir/IR/OpBase.td"

def N_Dialect : Dialect { let name = "n"; let cppNamespace = "::names"; }
def Plain_Dialect : Dialect {
  let name = "plain";
  let cppNamespace = "::names";
#ifndef SINCE_23
  let usePropertiesForAttributes = 0;
#endif
}

def N_KeywordOp : Op<N_Dialect, "keyword", [Terminator, AttrSizedOperandSegments]> {
  let arguments = (ins I32:$class, Optional<I32>:$class_, Variadic<I32>:$new);
  let results = (outs I32:$return);
  let regions = (region AnyRegion:$else, VariadicRegion<AnyRegion>:$case);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$default);
}

def N_TakenOp : Op<N_Dialect, "taken"> {
  let arguments = (ins I32:$odsState, I32:$TakenOp, I32:$resultTypes, I32:$uint32_t,
                       I32:$odsInfoOfTakenOp, I32:$resultType0, I32:$odsArg_7, I32,
                       I32Attr:$odsBuilder, I32Attr:$odsLocation, I32Prop:$odsStorage);
  let results = (outs I32);
}

def N_CustomOp : Op<N_Dialect, "custom"> {
  let arguments = (ins I32Attr:$sum, OptionalAttr<StrAttr>:$regions);
  let regions = (region AnyRegion:$body);
  let builders = [OpBuilder<(ins "int":$odsLocation, "int":$CustomOp, "Count":$Count), [{
    build($_builder, $_state, odsLocation + CustomOp + Count, ::mlir::StringAttr());
  }]>];
  let extraClassDeclaration = [{
  private:
    friend Op;
    ::llvm::LogicalResult verify() { return getSum() ? ::mlir::success() : emitOpError("is zero"); }
  }];
}

def Plain_LooseOp : Op<Plain_Dialect, "loose"> {
#ifndef SINCE_23
  let arguments = (ins I32Attr:$default, StrAttr:$properties);
#endif
}

def N_TourOp : Op<N_Dialect, "tour", [NoTerminator, AllTypesMatch<["first", "rest.back()"]>]> {
  let arguments = (outs AnyType:$first, Variadic<AnyType>:$rest);
  let regions = (region RegionConstraint<SizedRegion<1>.predicate, "region with one aisle">:$body);
}

def N_WeighOp : Op<N_Dialect, "weigh", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$goods, Optional<I32>:$bag, AnyType:$tray, AnyInteger:$weight);
  let assemblyFormat = [{
    `(` $goods `)` `(` $bag `)` `(` $tray `:` type($tray) `)` `(` $weight `:` type($weight) `)` attr-dict
  }];
}

def N_ScanOp : Op<N_Dialect, "scan", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$goods, Optional<I32>:$bag, AnyType:$tray);
  let assemblyFormat = "`(` $goods `)` `(` $bag `)` $tray attr-dict `:` functional-type($tray, results)";
}
