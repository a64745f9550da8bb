// The C++ of attributes. tests/cpp/attributes compiles and runs the like.
// RUN: tblgen -I. -gen-attrdef-decls | grep static
// RUN: tblgen -I. -gen-attrdef-defs | grep MLIR_DEFINE
include "mlir/IR/AttrTypeBase.td"

def Zoo_Dialect : Dialect {
  let name = "zoo";
  let cppNamespace = "::zoo";
  bit useDefaultAttributePrinterParser = true;
}

def Tame : NativeTrait<"::zoo", "Tame"> {
  let extraConcreteClassDeclaration = "bool isTame() const;";
  let extraConcreteClassDefinition = "bool $cppClass::isTame() const { return true; }";
}

// Defs keep the order of the file, and their text stays text.
def Zebra : AttrDef<Zoo_Dialect, "Zebra", [TraitList<[Tame]>, Tame]> {
  let mnemonic = "zebra";
  let summary = "a \"striped\" horse \\";
  let genMnemonicAlias = true;
}

def Herd : AttrDef<Zoo_Dialect, "Herd"> {
  let mnemonic = "herd";
  let parameters = (ins
    AttributeSelfTypeParameter<"", "::mlir::IntegerType">:$type,
    StringRefParameter<>:$pen_name,
    DefaultValuedParameter<"int", "2">:$size,
    Zebra:$leader
  );
  let builders = [AttrOrTypeBuilder<(ins CArg<"int", "1">:$size), "return $_get($_ctxt, {}, \"\", size, {});">];
  let genVerifyDecl = true;
  let assemblyFormat = "`<` $pen_name `,` struct(custom<Size>($size), qualified($leader)) `>`";
}
