include "Base.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"

class Shaped<string name, dag takes, string format, list<Trait> traits = []>
    : AttrDef<Beyond_Dialect, name, traits> {
  let mnemonic = !tolower(name);
  let parameters = takes;
  let assemblyFormat = "`<` " # format # " `>`";
}
class Int<string default> : DefaultValuedParameter<"int", default>;

def Guarded : Shaped<"Guarded", (ins Int<"0">:$a), "(custom<Maybe>($a)^ `on`):(`off`)?">;
def Echo : Shaped<"Echo", (ins Int<"7">:$a, "int":$b), "(`a` $a^ ` `)? custom<Offset>($b, ref($a))">;
def Square : Shaped<"Square", (ins "unsigned long":$a, Int<"int($a)">:$b, Int<"1 | 2">:$c), "struct(params)">;

def Quoted : Type<CPred<"$_self.isIndex()">, "\"index\" \\">;
def Unchecked : Type<?, "anything">;
def Checked : Shaped<"Checked", (ins Quoted:$a, Unchecked:$b), "$a `,` $b">;

def Aliased : Shaped<"Aliased", (ins "int":$a), "$a",
    [TraitList<[DeclareAttrInterfaceMethods<OpAsmAttrInterface, ["getAlias"]>]>]> {
  let genMnemonicAlias = 1;
  let storageNamespace = "";
}

// The dialect has default hooks, and no type has a mnemonic.
def Nameless : TypeDef<Beyond_Dialect, "Nameless"> { let typeName = "b.nameless"; }
