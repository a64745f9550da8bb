// What differs between MLIR's releases outside ops.
// RUN: tblgen -gen-enum-decls -I . --ods-version 19 | grep FieldParser<
// RUN: tblgen -gen-enum-decls -I . --ods-version 21 | grep operator|
// RUN: tblgen -gen-enum-decls -I . --ods-version 22 | grep operator|
// RUN: tblgen -gen-enum-decls -I . --ods-version 24 | grep isKeyValueCompositional
// RUN: tblgen -gen-typedef-defs -I . --ods-version 19
// RUN: tblgen -gen-typedef-decls -I . -DREPEATED --ods-version 21 | grep get(
// RUN: tblgen -gen-typedef-decls -I . -DREPEATED --ods-version 22
// RUN: tblgen -gen-op-interface-decls -I . --ods-version 24 | grep shared_
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Shop_Dialect : Dialect { let name = "shop"; }

def Extras : I32BitEnum<"Extras", "extras", [I32BitEnumCaseBit<"milk", 0>, I32BitEnumCaseBit<"ice", 1>]>;

def Shop_Range : TypeDef<Shop_Dialect, "Range"> {
  let mnemonic = "range";
  let parameters = (ins "int":$low, "int":$high);
  let assemblyFormat = "$low `-` $high";
#ifdef REPEATED
  let builders = [AttrOrTypeBuilder<(ins "int":$low, "int":$high)>];
#endif
}

def Priced : OpInterface<"Priced"> {
  let methods = [
    InterfaceMethod<"", "int", "price", (ins), "return $_raw_op->getNumResults();">,
    InterfaceMethod<"", "int", "price", (ins "int":$count), "", "return count;">,
  ];
}
