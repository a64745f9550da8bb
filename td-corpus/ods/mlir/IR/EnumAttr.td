// Enums, of the miniature ODS base.
#ifndef MINI_ENUM_ATTR
#define MINI_ENUM_ATTR

include "mlir/IR/MiniAttrs.td"

class EnumCase<string cpp, int number, string spelling> {
  string symbol = cpp;
  string str = spelling;
  int value = number;
}
class I32EnumAttrCase<string cpp, int number, string spelling = cpp>
    : EnumCase<cpp, number, spelling>;
class I32BitEnumCaseBit<string cpp, int position, string spelling = cpp>
    : EnumCase<cpp, !shl(1, position), spelling>;

class EnumInfo<string name, string text, list<EnumCase> cases> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  string summary = text;
  list<EnumCase> enumerants = cases;
  int bitwidth = 32;
  string underlyingType = "uint32_t";
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string stringToSymbolFnName = "symbolize" # name;
  string underlyingToSymbolFnName = stringToSymbolFnName;
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}

class BitEnumBase<list<EnumCase> cases> {
  int validBits = !foldl(0, cases, all, case, !or(all, case.value));
  string separator = "|";
  bit printBitEnumPrimaryGroups = false;
  bit printBitEnumQuoted = false;
}
class I32BitEnum<string name, string text, list<EnumCase> cases>
    : EnumInfo<name, text, cases>, BitEnumBase<cases> {
  let symbolToStringFnRetType = "std::string";
}

// An enum that is also a constraint on integer attributes.
class EnumAttrInfo<string name, string text, list<EnumCase> cases>
    : Attr<?, text>, EnumInfo<name, text, cases> {
  bit genSpecializedAttr = true;
  string specializedAttrClassName = name # "Attr";
  Attr baseAttrClass = I32Attr;
  let storageType = cppType # "Attr";
  let returnType = cppType;
  let constBuilderCall = storageType # "::get($_builder.getContext(), $0)";
  let predicate = Isa<storageType>;
  let valueType = I32;
}
class I32EnumAttr<string name, string text, list<EnumCase> cases> : EnumAttrInfo<name, text, cases>;

class EnumProp<EnumInfo info> : Property<info.cppType, info.summary> {
  EnumInfo enum = info;
}

#endif
