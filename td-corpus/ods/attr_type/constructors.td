// RUN: gen python-attr-bindings --reads-as Typo=_ | grep _attr(
// RUN: gen python-attr-bindings --reads-as Code=[_] | grep code_text
// RUN: gen python-attr-bindings --reads-as Code=(_]
// RUN: gen python-attr-bindings --python-package ..mlir | grep import ir
// RUN: tblgen -gen-python-attr-bindings -bind-dialect=shop | grep def size_
// RUN: gen python-op-bindings | grep size_attr_
// RUN: gen julia --attributes | grep size_attr_
// RUN: gen julia --attributes --no-module | grep @isdefined
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }

// An op has the name that its function would get.
def Shop_SizeAttr : AttrDef<Shop_Dialect, "Size"> {
  let mnemonic = "size";
  let parameters = (ins "int":$context, DefaultValuedParameter<"int", "-1">:$lambda);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Shop_SizeOp : Op<Shop_Dialect, "size_attr"> { let arguments = (ins Shop_SizeAttr:$size); }

def Shop_CodeAttr : AttrDef<Shop_Dialect, "Code"> {
  let mnemonic = "code";
  let parameters = (ins "int":$code);
  let assemblyFormat = "`<` custom<Code>($code) `>`";
}

def Shop_SealAttr : AttrDef<Shop_Dialect, "Seal"> {
  let mnemonic = "seal";
  let parameters = (ins "int":$code);
  let hasCustomAssemblyFormat = 1;
}

def Shop_NoteAttr : AttrDef<Shop_Dialect, "Note"> {
  let mnemonic = "note";
  let parameters = (ins "int":$line, OptionalParameter<"Ink">:$ink);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Shop_Sizes : AttrOrTypeParameter<"::llvm::SmallVector<int>">;

def Shop_RowAttr : AttrDef<Shop_Dialect, "Row"> {
  let mnemonic = "row";
  let parameters = (ins Shop_Sizes:$sizes, "int":$last);
  let assemblyFormat = "`<` params `>`";
}
