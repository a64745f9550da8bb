// RUN: check
// One warning for each dialect and kind.
include "mlir/IR/AttrTypeBase.td"

class Named<string prefix> : Dialect { let name = prefix; }
class Ty<Dialect of, string word> : TypeDef<of, NAME> { let mnemonic = word; }
class At<Dialect of, string word> : AttrDef<of, NAME> { let mnemonic = word; }

def Mute : Named<"mute">;
def Second : Ty<Mute, "b">;
def Also : Ty<Mute, "a">;
def Third : At<Mute, "c">;

def Half : Named<"half"> {
  let extraClassDeclaration = "Type parseType(DialectAsmParser &) const override;";
}
def FineByHand : Ty<Half, "a">;
def Forgotten : At<Half, "b">;

def FineSilent : Named<"silent">;
def FineNoSyntax : TypeDef<FineSilent, "NoSyntax"> { let typeName = "silent.none"; }

def FineDecided : Named<"decided"> {
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 0;
}
def FineGenerated : Ty<FineDecided, "a">;
def FineOwnClass : At<FineDecided, "b">;
