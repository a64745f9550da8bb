// RUN: tblgen -gen-directive-decl -directives-dialect=Shop
// RUN: gen directive-decl --directives-dialect Shop --ods-version 14 | grep red_Hot
// RUN: gen directive-decl
// RUN: gen directive-decl --directives-dialect Shop -DBAD
// RUN: check -DBAD
class DirectiveLanguage {
  string cppNamespace = "shop";
}
class EnumVal<string text, bit forUsers = true> {
  string name = text;
  bit isUserValue = forUsers;
}
class Clause<string kind, list<EnumVal> words> {
  string enumClauseValue = kind;
  list<EnumVal> allowedClauseValues = words;
}

def Shop : DirectiveLanguage;
def C10 : Clause<"HeatKind", [EnumVal<"red Hot">, EnumVal<"unknown", false>, EnumVal<"WHITE">]>;
// Names that TableGen would not read as such.
def C9 : Clause<"list", [EnumVal<"a-\"b">]>;
def Wordless : Clause<"", []>;

#ifdef BAD
def Nameless : Clause<"", [EnumVal<"a">]>;
def Twice : Clause<"HeatKind", [EnumVal<"a b">, EnumVal<"a_b">]>;
#endif
