// RUN: check
include "mlir/TestDialect.td"
include "mlir/IR/AttrTypeBase.td"

class Holding<dag held> : TypeDef<T_Dialect, NAME> {
  let typeName = "t." # NAME;
  let parameters = held;
}
class Copied<string cpp, code how = "$_dst = $_allocator.copyInto($_self);">
    : AttrOrTypeParameter<cpp> {
  let allocator = how;
}

def Plain : Holding<(ins "::llvm::StringRef":$text, "ArrayRef<int64_t>":$sizes)>;
def Wrapped : Holding<(ins OptionalParameter<"llvm::StringRef">:$text)>;
def Nested : Holding<(ins Copied<"::llvm::ArrayRef<::llvm::StringRef>">:$names,
                          "std::optional<StringRef>":$maybe)>;
def Label : AttrDef<T_Dialect, "Label"> {
  let attrName = "t.label";
  let parameters = (ins "StringRef":$text);
}

def FineCopied : Holding<(ins StringRefParameter<>:$text, Copied<"ArrayRef<int>">:$sizes,
                              Copied<"ArrayRef<StringRef>", "$_dst = deep($_self);">:$names)>;
def FineOwned : Holding<(ins "std::string":$text, "SmallVector<int>":$sizes, "MyStringRef":$own)>;
let hasStorageCustomConstructor = true in
def FineConstructor : Holding<(ins "StringRef":$text)>;
let genStorageClass = false in
def FineStorage : Holding<(ins "StringRef":$text)>;
let skipDefaultBuilders = true, builders = [AttrOrTypeBuilder<(ins "StringAttr":$text)>] in
def FineBuilder : Holding<(ins "StringRef":$text)>;
