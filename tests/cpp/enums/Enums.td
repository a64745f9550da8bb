include "mlir/IR/EnumAttr.td"

def Milk : I8BitEnumAttrCaseBit<"Milk", 0, "milk">;
def Sugar : I8BitEnumAttrCaseBit<"Sugar", 1, "sugar">;
def Ice : I8BitEnumAttrCaseBit<"Ice", 3, "crushed ice">;
#ifdef SINCE_21
def Read : I16BitEnumCaseBit<"Read", 0, "r">;
def Write : I16BitEnumCaseBit<"Write", 1, "w">;
#endif

let cppNamespace = "::town::shop" in {

// Cases that are no keywords, an empty one, and gaps between the values.
def Size : I32EnumAttr<"Size", "a size", [
  I32EnumAttrCase<"Small", 0, "small">,
  I32EnumAttrCase<"Large", 7, "extra large">,
  I32EnumAttrCase<"2XL", 3>,
  I32EnumAttrCase<"Unknown", 4, "">,
]>;

#ifdef SINCE_22
def Day : I64Enum<"Day", "", [I64EnumCase<"Mon", 1, "mon">, I64EnumCase<"Last", 0x100000000, "last">]> {
  let underlyingToSymbolFnName = "dayFromNumber";
  let stringToSymbolFnName = "dayFromName";
  let symbolToStringFnName = "dayName";
  let symbolToStringFnRetType = "std::string";
  let maxEnumValFnName = "lastDay";
}
#else
def Day : I64EnumAttr<"Day", "", [I64EnumAttrCase<"Mon", 1, "mon">, I64EnumAttrCase<"Last", 9, "last">]> {
  let underlyingToSymbolFnName = "dayFromNumber";
  let stringToSymbolFnName = "dayFromName";
  let symbolToStringFnName = "dayName";
  let symbolToStringFnRetType = "std::string";
  let maxEnumValFnName = "lastDay";
}
#endif

// The compiler numbers a case whose value is negative.
#ifdef SINCE_21
def Counted : I32Enum<"Counted", "counted", [I32EnumCase<"One", 1>, I32EnumCase<"Next", -1>]>;
#else
def Counted : I32EnumAttr<"Counted", "counted", [I32EnumAttrCase<"One", 1>, I32EnumAttrCase<"Next", -1>]>;
#endif

#ifdef SINCE_23
def Tiny : I8Enum<"Tiny", "", [I8EnumCase<"Small", 1, "small">, I8EnumCase<"Last", 255, "last">]>;
def Slim : I16Enum<"Slim", "slim", [I16EnumCase<"Small", 2, "small">, I16EnumCase<"Last", 65535, "last">]>;
#endif

defvar extras = [
  I8BitEnumAttrCaseNone<"None", "none">, Milk, Sugar,
  I8BitEnumAttrCaseGroup<"Sweet", [Milk, Sugar], "sweet">, Ice,
  I8BitEnumAttrCaseGroup<"All", [Milk, Sugar, Ice], "all">,
];

def Extras : I8BitEnumAttr<"Extras", "extras", extras>;

def Grouped : I8BitEnumAttr<"Grouped", "extras in groups", extras> {
  let printBitEnumPrimaryGroups = 1;
  let separator = ", ";
  let genSpecializedAttr = 0;
}

#ifdef SINCE_21
def Unquoted : I8BitEnum<"Unquoted", "extras with no quotes", !listremove(extras, [Ice])> {
  let separator = " | ";
}
#endif

def Quoted : I8BitEnumAttr<"Quoted", "only keywords", !listremove(extras, [Ice]) # [
  I8BitEnumAttrCaseBit<"Hot", 2, "hot">,
]>;

#ifdef SINCE_21
def Access : I16BitEnum<"Access", "groups with no quotes", [
  Read, Write, BitEnumCaseGroup<"Both", [Read, Write], "rw">, I16BitEnumCaseBit<"Run", 2, "x">,
]> {
  let printBitEnumPrimaryGroups = 1;
}

def Wide : I64BitEnum<"Wide", "no case for zero", [
  I64BitEnumCaseBit<"Low", 0, "low">, I64BitEnumCaseBit<"High", 40, "high">,
]> {
  let separator = ",";
}
#endif

}

def Global : I32EnumAttr<"Global", "in no namespace", [I32EnumAttrCase<"Only", 0>]>;

let cppNamespace = "Word" in
def Stress : I32EnumAttr<"Stress", "in a namespace with a common name", [I32EnumAttrCase<"Initial", 0>]>;
