// Attribute constraints and properties.
#ifndef MINI_ATTRS
#define MINI_ATTRS

include "mlir/IR/MiniTypes.td"

class AttrConstraint<Pred test, string text = ""> : Constraint<test, text>;
class Attr<Pred test, string text = ""> : AttrConstraint<test, text> {
  string description = "";
  string cppNamespace = "";
  code storageType = ?;
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";
  string constBuilderCall = ?;
  Type valueType = ?;
  Attr baseAttr = ?;
  string defaultValue = ?;
  bit isOptional = false;
}

// An attribute whose getter returns the attribute itself.
class AttrOfClass<string name, string text> : Attr<Isa<"::mlir::" # name>, text> {
  let storageType = "::mlir::" # name;
  let returnType = storageType;
  let convertFromStorage = "$_self";
}
def AnyAttr : AttrOfClass<"Attribute", "any attribute">;
def TypedAttrInterface : AttrOfClass<"TypedAttr", "TypedAttr instance">;
def ElementsAttr : AttrOfClass<"ElementsAttr", "constant vector/tensor attribute">;
def DenseI32ArrayAttr : AttrOfClass<"DenseI32ArrayAttr", "i32 dense array attribute">;

// An attribute whose getter returns the C++ value inside it.
class AttrOfValue<string name, string text, string cpp> : Attr<Isa<"::mlir::" # name>, text> {
  let storageType = "::mlir::" # name;
  let returnType = cpp;
  let constBuilderCall = "$_builder.get" # name # "($0)";
}
def BoolAttr : AttrOfValue<"BoolAttr", "bool attribute", "bool">;
def StrAttr : AttrOfValue<"StringAttr", "string attribute", "::llvm::StringRef">;
def TypeAttr : AttrOfValue<"TypeAttr", "any type attribute", "::mlir::Type"> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}
def UnitAttr : AttrOfValue<"UnitAttr", "unit attribute", "bool"> {
  let constBuilderCall = "($0 ? $_builder.getUnitAttr() : ::mlir::UnitAttr())";
  let convertFromStorage = "bool($_self)";
  let defaultValue = "false";
  let isOptional = true;
}

class IntAttrOf<I type>
    : AttrOfValue<"IntegerAttr", type.summary # " attribute", "uint" # type.bitwidth # "_t"> {
  let predicate = And<[
    Isa<"::mlir::IntegerAttr">,
    SubstLeaves<"$_self", "::llvm::cast<::mlir::IntegerAttr>($_self).getType()", type.predicate>
  ]>;
  let constBuilderCall = "::mlir::IntegerAttr::get(" # type.builderCall # ", $0)";
  let convertFromStorage = "$_self.getInt()";
  let valueType = type;
}
def I32Attr : IntAttrOf<I32>;
def I64Attr : IntAttrOf<I64>;

class AttrAround<Attr inner> : Attr<inner.predicate, inner.summary> {
  let baseAttr = inner;
  let storageType = inner.storageType;
  let returnType = inner.returnType;
  let convertFromStorage = inner.convertFromStorage;
  let valueType = inner.valueType;
}
class DefaultValuedAttr<Attr inner, string fallback> : AttrAround<inner> {
  let defaultValue = fallback;
  let constBuilderCall = inner.constBuilderCall;
}
class OptionalAttr<Attr inner> : AttrAround<inner> {
  let isOptional = true;
  let returnType = "::std::optional<" # inner.returnType # ">";
  let convertFromStorage =
    "!$_self ? ::std::nullopt : " # returnType # "(" # inner.convertFromStorage # ")";
}

class DerivedAttr<code cpp, code compute, code toAttribute = ""> : Attr<Always, "derived attribute"> {
  code body = compute;
  let returnType = cpp;
  let convertFromStorage = toAttribute;
}

class Property<string stored, string text = ""> : Constraint<And<[]>, text> {
  string description = "";
  code storageType = stored;
  code interfaceType = stored;
  code convertFromStorage = "$_storage";
  code assignToStorage = "$_storage = $_value";
  code convertToAttribute = "return convertToAttribute($_ctxt, $_storage);";
  code convertFromAttribute = "return convertFromAttribute($_storage, $_attr, $_diag);";
  code parser = "";
  code optionalParser = "";
  code printer = "$_printer << $_storage";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
  code hashProperty = "";
  Property baseProperty = ?;
  string defaultValue = "";
  string storageTypeValueOverride = "";
}
def I64Prop : Property<"int64_t", "int64_t">;
def BoolProp : Property<"bool", "boolean">;
class DefaultValuedProp<Property inner, string fallback>
    : Property<inner.storageType, inner.summary> {
  let baseProperty = inner;
  let defaultValue = fallback;
}

#endif
