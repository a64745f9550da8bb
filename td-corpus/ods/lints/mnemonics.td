// RUN: check
include "mlir/IR/AttrTypeBase.td"

class Named<string prefix, bit types, bit attributes> : Dialect {
  let name = prefix;
  bit useDefaultTypePrinterParser = types;
  bit useDefaultAttributePrinterParser = attributes;
}
class Ty<Dialect of, string word> : TypeDef<of, NAME> { let mnemonic = word; }
class At<Dialect of, string word> : AttrDef<of, NAME> { let mnemonic = word; }

def Mute : Named<"mute", false, false>;
def Second : Ty<Mute, "b">;
def Also : Ty<Mute, "a">;
def Third : At<Mute, "c">;

def Half : Named<"half", false, false> {
  let extraClassDeclaration = "Type parseType(DialectAsmParser &) const override;";
}
def FineByHand : Ty<Half, "a">;
def Forgotten : At<Half, "b">;

def FineSilent : Named<"silent", false, false>;
def FineNoSyntax : TypeDef<FineSilent, "NoSyntax"> { let typeName = "silent.none"; }

def Shop : Named<"shop", true, true>;
def SellOp : Op<Shop, "shop.sell">;
def Cart : Ty<Shop, "shop.cart">;
def Price : At<Shop, "shop.price">;
def FineSameOp : Op<Shop, "shop">;
def FineWordOp : Op<Shop, "shopping.list">;
