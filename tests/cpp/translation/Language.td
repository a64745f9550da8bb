// A directive language, whose clauses give the dialect some of its enums.
include "llvm/Frontend/Directive/DirectiveBase.td"

#ifdef SINCE_21
class Word<string text, int number, bit forUsers = true> : EnumVal<text, number, forUsers>;
class Named<string text> : Clause<[Spelling<text>]>;
#else
class Word<string text, int number, bit forUsers = true> : ClauseVal<text, number, forUsers>;
class Named<string text> : Clause<text>;
#endif

def Metal : DirectiveLanguage {
  let name = "Metal";
  let cppNamespace = "metal";
}

def Plain : Named<"plain">;

// The numbers are not those of the enum, and a word that is not for users leaves a gap.
def Heat : Named<"heat"> {
  let enumClauseValue = "HeatKind";
  let allowedClauseValues = [Word<"red hot", 7>, Word<"unknown", 8, false>, Word<"WHITE", 9>];
}
