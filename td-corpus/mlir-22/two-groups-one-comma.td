// Right: a value with only the second group parses again, or the format is refused or linted.
// RUN: check
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_TillAttr : AttrDef<Shop_Dialect, "Till"> {
  let mnemonic = "till";
  let parameters = (ins "int64_t":$id, OptionalParameter<"::mlir::StringAttr">:$clerk, DefaultValuedParameter<"int64_t", "0">:$floor);
  let assemblyFormat = "`<` $id (`,` `clerk` $clerk^)? (`,` `floor` $floor^)? `>`";
}
def Shop_OpenOp : Shop_Op<"open"> {
  let arguments = (ins OptionalAttr<StrAttr>:$clerk, OptionalAttr<I64Attr>:$floor);
  let assemblyFormat = "`till` (`,` `clerk` $clerk^)? (`,` `floor` $floor^)? attr-dict";
}
