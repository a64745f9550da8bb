// What makes a C API hard to write. `main.c` calls it.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Awkward_Dialect : Dialect {
  let name = "awkward";
  let cppNamespace = "::outside::awkward";
}

let cppNamespace = "::outside::awkward" in {
  def Level : I32EnumAttr<"Level", "a level", [
    I32EnumAttrCase<"low", 1>,
    I32EnumAttrCase<"Low", 2, "lower">,
    I32EnumAttrCase<"2d", 5, "flat">
  ]>;

  def Wide : I64BitEnumAttr<"Wide", "flags beyond an int", [
    I64BitEnumAttrCaseBit<"First", 0>,
    I64BitEnumAttrCaseBit<"Last", 62>
  ]>;
}

class Awkward_Attr<string name> : AttrDef<Awkward_Dialect, name> {
  let attrName = "awkward." # name;
}

def NamesAttr : Awkward_Attr<"Names"> {
  let parameters = (ins AttrParameter<"int", "ends in a backslash \\">:$restrict,
                        AttrParameter<"int", "ends a comment */ or starts one /* or a trigraph ??/">:$ctx,
                        "int":$loc, "int":$checked_, "int":$nItems,
                        ArrayRefParameter<"int">:$items, "int":$num_items, "int":$intptr_t);
}

// The storage keeps the pointers that it is given.
def ViewsAttr : Awkward_Attr<"Views"> {
  let parameters = (ins "::llvm::StringRef":$text, "::llvm::ArrayRef<short>":$numbers,
                        ArrayRefParameter<"::llvm::StringRef">:$words,
                        "::llvm::ArrayRef<bool>":$marks, "::llvm::ArrayRef<std::string>":$texts);
}

// Each default is a value that C could not pass otherwise.
def UnsetAttr : Awkward_Attr<"Unset"> {
  let parameters = (ins OptionalParameter<"Level">:$level,
                        OptionalParameter<"::mlir::AffineExpr">:$expression);
}

def NestedAttr : Awkward_Attr<"Nested"> {
  let parameters = (ins ArrayRefParameter<"::llvm::ArrayRef<int64_t>">:$rows,
                        ArrayRefParameter<"std::optional<Level>">:$levels,
                        "std::optional<std::string>":$title, "Wide":$flags);
}

def PlacedAttr : Awkward_Attr<"Placed"> {
  let parameters = (ins "::mlir::Location":$place,
                        ArrayRefParameter<"::mlir::NamedAttribute">:$entries);
}

// `Span` and `Side` have conversions, and `Secret` has none.
def SliceAttr : Awkward_Attr<"Slice"> {
  let parameters = (ins ArrayRefParameter<"Span">:$spans, "Side":$side);
}

def SealedAttr : Awkward_Attr<"Sealed"> {
  let parameters = (ins "Secret":$secret, "int":$size);
}

class Awkward_Type<string name> : TypeDef<Awkward_Dialect, name> {
  let typeName = "awkward." # name;
}

def InferredType : Awkward_Type<"Inferred"> {
  let parameters = (ins "::mlir::Type":$element, "int":$size, "::mlir::Attribute":$space);
  let skipDefaultBuilders = 1;
  let genVerifyDecl = 1;
  let builders = [
    TypeBuilder<(ins "int":$size), [{
      return $_get($_ctxt, ::mlir::NoneType::get($_ctxt), size, ::mlir::Attribute());
    }]>,
    TypeBuilderWithInferredContext<(ins "::mlir::Type":$element, "int":$size,
      CArg<"::mlir::Attribute", "{}">:$space), [{
      return $_get(element.getContext(), element, size, space);
    }]>
  ];
}

// Its builder replaces the null that its verifier cannot take.
def FilledType : Awkward_Type<"Filled"> {
  let parameters = (ins "int":$size, "::mlir::Type":$element);
  let skipDefaultBuilders = 1;
  let genVerifyDecl = 1;
  let builders = [TypeBuilder<(ins "int":$size, CArg<"::mlir::Type", "{}">:$element)>];
}

// Its storage, its accessor and its builder are written by hand, and it has no `getChecked`.
def ManualType : Awkward_Type<"Manual"> {
  let parameters = (ins "unsigned":$width);
  let genStorageClass = 0;
  let genAccessors = 0;
  let genVerifyDecl = 1;
  let skipDefaultBuilders = 1;
  let builders = [TypeBuilder<(ins "unsigned":$width)>];
  let extraClassDeclaration = [{ uint64_t getWidth() const; }];
}
