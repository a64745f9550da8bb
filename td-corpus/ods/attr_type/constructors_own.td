// The file's own defs choose the dialect, although it includes the ops of another.
// RUN: gen python-attr-bindings | grep None = None
// RUN: gen julia --attributes | grep function
include "mlir/IR/EnumAttr.td"
include "constructors.td"

def Own_Dialect : Dialect { let name = "own"; let cppNamespace = "::own"; }

class Own_Attr<string name, dag all> : AttrDef<Own_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = all;
  let assemblyFormat = "`<` struct(params) `>`";
}

// Julia's functions have a keyword of this name.
def Own_Context : I32EnumAttr<"context", "", [I32EnumAttrCase<"a", 0>, I32EnumAttrCase<"b", 1>]> {
  let cppNamespace = "::own";
}

// Only C++ can evaluate these defaults, although they end like literals.
def Own_DefaultsAttr : Own_Attr<"Defaults", (ins
  DefaultValuedParameter<"context", "isOld() ? context::a : context::b">:$choice,
  DefaultValuedParameter<"int64_t", "-1u">:$wrapped,
  DefaultValuedParameter<"std::optional<int>", "usual<int>()">:$called,
  DefaultValuedParameter<"context", "context::b">:$literal
)>;

def Own_GroupAttr : Own_Attr<"Group", (ins "DistinctAttr":$id)>;
def Own_SizesAttr : Own_Attr<"Sizes", (ins "std::optional<DenseI32ArrayAttr>":$sizes)>;
