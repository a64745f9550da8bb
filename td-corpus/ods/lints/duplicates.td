// RUN: check
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"

class Shop_Dialect<string word> : Dialect {
  let name = word;
  let cppNamespace = word;
}
def Shop : Shop_Dialect<"shop">;
def Farm : Shop_Dialect<"farm">;

let mnemonic = "bag" in {
  def Bag : TypeDef<Shop, "Bag">;
  def Sack : TypeDef<Shop, "Sack">;
  def FineAttribute : AttrDef<Shop, "Bag">;
  def FineElsewhere : TypeDef<Farm, "Bag">;
}

def Size : I32EnumAttr<"Size", "", [I32EnumAttrCase<"Small", 0, "s">, I32EnumAttrCase<"Short", 1, "s">]>;
def FineAlias : I32EnumAttr<"Alias", "", [I32EnumAttrCase<"Big", 0, "b">, I32EnumAttrCase<"Broad", 0, "b">]>;

def TidyShelves : Pass<"tidy">;
def TidyTill : Pass<"tidy">;

let attrName = "farm.crop" in {
  def Wheat : AttrDef<Farm, "Wheat">;
  def Rye : AttrDef<Farm, "Rye">;
}
