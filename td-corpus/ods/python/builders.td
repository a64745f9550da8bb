// RUN: gen python-op-bindings --dialect shop | grep Attr"
// RUN: gen python-op-bindings --dialect shop | grep lambda
// RUN: gen python-enum-bindings --dialect shop | grep @_ods_register
// RUN: gen python-op-bindings --dialect shop --ods-version 19 | grep Op(
// RUN: gen python-op-bindings --dialect shop --ods-version 21 | grep Op(
// RUN: gen python-op-bindings --dialect shop --ods-version 22 | grep Op(
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }

// Another dialect can have defs of these names, so an op says what it expects.
def GradeAttr : I32EnumAttr<"Grade", "", [I32EnumAttrCase<"fine", 0>]>;
def SizeAttr : AttrDef<Shop_Dialect, "Size"> {
  EnumInfo enum = GradeAttr;
  let mnemonic = "size";
  let parameters = (ins "Grade":$value);
  let assemblyFormat = "`<` $value `>`";
}
def LabelAttr : AttrDef<Shop_Dialect, "Label"> { let mnemonic = "label"; }
def CountAttr : OptionalAttr<I64Attr>;

def Shop_OrderOp : Op<Shop_Dialect, "order"> {
  let arguments = (ins SizeAttr:$size, GradeAttr:$grade, LabelAttr:$label, CountAttr:$count);
}
def Shop_PairOp : Op<Shop_Dialect, "pair"> { let results = (outs AnyType, AnyType); }
def Shop_ManyOp : Op<Shop_Dialect, "many"> { let results = (outs Variadic<AnyType>); }
