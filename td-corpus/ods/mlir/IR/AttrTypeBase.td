// Attribute and type defs, of the miniature ODS base.
#ifndef MINI_ATTR_TYPE_BASE
#define MINI_ATTR_TYPE_BASE

include "mlir/IR/OpBase.td"

class AttrOrTypeParameter<string cpp, string text = ""> {
  string cppType = cpp;
  string cppAccessorType = cpp;
  string cppStorageType = cpp;
  string convertFromStorage = "$_self";
  string summary = text;
  string syntax = ?;
  string defaultValue = "";
  code allocator = ?;
  code comparator = ?;
  code parser = ?;
  code printer = ?;
}
class DefaultValuedParameter<string cpp, string fallback, string text = "">
    : AttrOrTypeParameter<cpp, text> {
  let defaultValue = fallback;
}
class OptionalParameter<string cpp, string text = "">
    : DefaultValuedParameter<cpp, cpp # "()", text>;
class StringRefParameter<string text = ""> : AttrOrTypeParameter<"::llvm::StringRef", text> {
  let cppStorageType = "std::string";
  let allocator = "$_dst = $_allocator.copyInto($_self);";
  let printer = "$_printer.printString($_self)";
}
class AttributeSelfTypeParameter<string text, string cpp> : AttrOrTypeParameter<cpp, text>;

class AttrOrTypeBuilder<dag takes, code does = "", string gives = ""> {
  dag dagParams = takes;
  code body = does;
  string returnType = gives;
  bit hasInferredContextParam = false;
}

class AttrOrTypeDef<Dialect owner, string cppClass, list<Trait> listed, string base> {
  Dialect dialect = owner;
  list<Trait> traits = listed;
  dag parameters = (ins);

  string mnemonic = ?;
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = false;
  bit genMnemonicAlias = false;

  string cppClassName = cppClass;
  string cppBaseClassName = base;
  string cppType = owner.cppNamespace # "::" # cppClass;
  string storageClass = cppClass # "Storage";
  string storageNamespace = "detail";
  bit genStorageClass = true;
  bit hasStorageCustomConstructor = false;
  bit genAccessors = true;
  bit genVerifyDecl = false;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = false;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
}

class AttrDef<Dialect owner, string name, list<Trait> listed = []>
    : Attr<?>, AttrOrTypeDef<owner, name # "Attr", listed, "::mlir::Attribute"> {
  string attrName = owner.name # "." # mnemonic;
  let predicate = Isa<cppType>;
  let storageType = cppType;
  let returnType = cppType;
  let convertFromStorage = "$_self";
}

class TypeDef<Dialect owner, string name, list<Trait> listed = []>
    : Type<?>, AttrOrTypeDef<owner, name # "Type", listed, "::mlir::Type"> {
  string typeName = owner.name # "." # mnemonic;
  let predicate = Isa<cppType>;
}

#endif
