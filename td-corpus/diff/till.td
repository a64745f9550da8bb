// till.json is what commit 67a5111 printed for this file with `tdr ops --json`.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Till_Dialect : Dialect { let name = "till"; let cppNamespace = "::till"; }

def Till_Tender : I32EnumAttr<"Tender", "how to pay", [
  I32EnumAttrCase<"Cash", 0, "cash">, I32EnumAttrCase<"Card", 1, "card">
]> { let cppNamespace = "::till"; }

def Till_Coin : TypeDef<Till_Dialect, "Coin"> {
  let mnemonic = "coin";
  let parameters = (ins "unsigned":$cents);
  let assemblyFormat = "`<` $cents `>`";
}

def Till_Tag : AttrDef<Till_Dialect, "Tag"> { let mnemonic = "tag"; }

def Till_PayOp : Op<Till_Dialect, "pay", [Pure]> {
  let description = [{
    Takes the money,
    and gives the change in €.
  }];
  let arguments = (ins I32:$price, I32:$given, Till_Tender:$tender);
  let results = (outs Index:$change);
  let assemblyFormat = "$price `,` $given $tender attr-dict";
}

def Till_OpenOp : Op<Till_Dialect, "open", [AllTypesMatch<["key", "drawer"]>]> {
  let arguments = (ins AnyType:$key, OptionalAttr<I64Attr>:$delay);
  let results = (outs AnyType:$drawer);
  let builders = [OpBuilder<(ins "::mlir::Value":$key, "bool":$quietly)>];
}
