// From 23 on, no space follows the mnemonic if the format starts with a group.
// RUN: check --allow all --warn format-round-trip
// RUN: check --allow all --warn format-round-trip --ods-version 23
include "mlir/TestDialect.td"
include "mlir/IR/AttrTypeBase.td"

class Sized<string format> : TypeDef<T_Dialect, NAME> {
  let mnemonic = NAME;
  let typeName = "t." # NAME;
  let parameters = (ins OptionalParameter<"int">:$count);
  let assemblyFormat = format;
}

def glued : Sized<"(`of` $count^)?">;
def spaced : Sized<"(` ` `of` $count^)?">;
def hugged : Sized<"(`<` $count^ `>`)?">;
def plain : Sized<"`of` (`<` $count^ `>`)?">;
