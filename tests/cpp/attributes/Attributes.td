class GardenAttr<string name, list<Trait> traits = []> : AttrDef<Garden_Dialect, name, traits> {
  let mnemonic = !tolower(name);
}

class FormatAttr<string name, dag fields, string format> : GardenAttr<name> {
  let parameters = fields;
  let assemblyFormat = format;
}

def MaybeInt : OptionalParameter<"std::optional<int>">;
def Three : DefaultValuedParameter<"int", "3">;

// Classes

def SunAttr : GardenAttr<"Sun"> {
  let summary = "the sun";
  let description = [{
    It has no parameters.
  }];
#ifdef SINCE_21
  let genMnemonicAlias = 1;
#endif
}

def Perennial : NativeAttrTrait<"Perennial", "int getAge() const;",
                                "int $cppClass::getAge() const { return 7; }"> {
  let cppNamespace = "::garden";
}

def TreeAttr : GardenAttr<"Tree", [DeclareAttrInterfaceMethods<Growing, ["getLight"]>, Perennial]> {
  let summary = "a tree";
  let parameters = (ins "int":$height, StringRefParameter<>:$latin_name);
  let builders = [
    AttrBuilder<(ins CArg<"char", "5">:$height), [{ return $_get($_ctxt, height, "pinus"); }]>,
    AttrBuilderWithInferredContext<(ins "::mlir::StringAttr":$name), [{
      return $_get(name.getContext(), 1, name.getValue());
    }]>,
    AttrBuilder<(ins "double":$height), "", "::mlir::Attribute">
  ];
  let genVerifyDecl = 1;
  let assemblyFormat = "`<` $height `,` $latin_name `>`";
  let extraClassDeclaration = "int getPrice() const;";
  let extraClassDefinition = "int $cppClass::getPrice() const { return 10 * getHeight(); }";
}

#ifdef SINCE_21
def Season : I32Enum<"Season", "a season", [
    I32EnumCase<"Spring", 0, "spring">, I32EnumCase<"Autumn", 1, "autumn">]> {
  let cppNamespace = "::garden";
}
#else
def Season : I32EnumAttr<"Season", "a season", [
    I32EnumAttrCase<"Spring", 0, "spring">, I32EnumAttrCase<"Autumn", 1, "autumn">]> {
  let cppNamespace = "::garden";
  let genSpecializedAttr = 0;
}
class APIntParameter<string about> : AttrParameter<"::llvm::APInt", about> {
  let comparator = "$_lhs.getBitWidth() == $_rhs.getBitWidth() && $_lhs == $_rhs";
}
#endif
def SeasonAttr : EnumAttr<Garden_Dialect, Season, "season"> { let assemblyFormat = "$value"; }
// The default format is the release's.
def SowingAttr : EnumAttr<Garden_Dialect, Season, "sowing"> {
  let cppClassName = "SowingAttr";
  let storageType = "::garden::SowingAttr";
  let storageClass = "SowingAttrStorage";
}

def RowAttr : ArrayOfAttr<Garden_Dialect, "Row", "row", "TreeAttr">;

def Whole : APIntParameter<""> {
#ifndef SINCE_22
  let parser = "::llvm::APInt(8, *::mlir::FieldParser<int>::parse($_parser))";
#endif
}
def NumbersAttr : FormatAttr<"Numbers",
  (ins Whole:$whole, ArrayRefParameter<"int64_t">:$list, "bool":$flag),
  "`<` $whole `[` $list `]` $flag `>`">;

def HandmadeAttr : GardenAttr<"Handmade"> {
  let parameters = (ins "int":$value);
  let hasCustomAssemblyFormat = 1;
#ifdef SINCE_21
  let hasStorageCustomConstructor = 1;
#endif
  let storageNamespace = "inner::most";
}

#ifdef SINCE_20
def PlaceAttr : AttrDef<Garden_Dialect, "Place", [NativeAttrTrait<"IsLocation">],
                        "::mlir::LocationAttr"> {
  let mnemonic = "place";
  let parameters = (ins "int":$bed);
  let assemblyFormat = "`<` $bed `>`";
}
#endif

// Self types

def YieldAttr : GardenAttr<"Yield", [TypedAttrInterface]> {
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int":$amount);
  let assemblyFormat = "`<` params `>`";
}

def CountAttr : GardenAttr<"Count", [TypedAttrInterface]> {
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::IntegerType">:$type, "int":$bits);
  let assemblyFormat = "`<` custom<Bits>($bits, ref($type)) `>`";
}

// Formats

#ifdef SINCE_20
defvar Unit = AnyTypeOf<[I32, F32]>;
defvar Real = AnyFloat;
#else
defvar Unit = "::mlir::Type";
defvar Real = "::mlir::FloatType";
#endif

def NestAttr : FormatAttr<"Nest", (ins TreeAttr:$short_form, TreeAttr:$long_form, Unit:$unit),
  "`<` $short_form `and` qualified($long_form) `of` $unit `>`">;

#ifdef SINCE_22
defvar minus = "`-`";
#else
defvar minus = "";
#endif
def MarksAttr : FormatAttr<"Marks", (ins "int":$a, "int":$b), !subst("`-`", minus, [{
  `<` `(` `)` `[` $a `]` `{` `}` `:` `,` `=` `?` `+` `*` `-` `->` `...` `word` `(` `a.b` `)`
  `` $b ` ` `x` `` `:` `\n` `y` `>`
}])>;

def ListAttr : FormatAttr<"List", (ins MaybeInt:$a, "::mlir::Type":$b, Three:$c, MaybeInt:$d),
                          "`<` params `>`">;

def AllAttr : FormatAttr<"All", (ins "int":$a, "int":$b_c), "`<` struct(params) `>`">;

#ifdef SINCE_21
defvar doubled = "custom<Doubled>($b)";
#else
defvar doubled = "$b";
#endif
def SomeAttr : FormatAttr<"Some", (ins Three:$a, "int":$b, MaybeInt:$c, TreeAttr:$d),
  !strconcat("`<` struct($a, ", doubled, ", $c, qualified($d)) `>`")>;

def AnyAttrs : FormatAttr<"Any", (ins Three:$a, MaybeInt:$b, StringRefParameter<"", "\"\"">:$c),
                          "`<` `of` struct(params) `>`">;

def GroupsAttr : FormatAttr<"Groups",
  (ins MaybeInt:$a, Three:$b, Three:$c, Three:$d, Three:$e, OptionalArrayRefParameter<"int">:$f), [{
  `<` ($a^ `*`)? (`b` $b^ (`c` $c^)?):(`no_b`)? (`?`):(`(` struct($d, $e)^ `)`)? (`[` $f^ `]`)? `>`
}]>;

def HooksAttr : FormatAttr<"Hooks", (ins "int":$a, "int":$b, MaybeInt:$c, DefaultValuedParameter<"int", "2">:$d), [{
  `<` custom<Doubled>($a) custom<Offset>($b, ref($a), "100") (custom<Starred>($c)^)?
  (`d` custom<Doubled>($d)^)? `>`
}]>;

// `Fixed` has no default constructor, so its parser gets the `FailureOr` itself.
def FixedAttr : FormatAttr<"Fixed", (ins "::garden::Fixed":$value), "`<` custom<Fixed>($value) `>`">;

def Percent : AttrParameter<"unsigned", "a share", "long"> {
  let cppStorageType = "std::string";
  let parser = "parsePercent($_parser)";
  let printer = [{ $_printer << '"' << std::string($_self, '%') << '"' }];
  let convertFromStorage = "$_self.size()";
  let comparator = "$_lhs == $_rhs";
}
def ShareAttr : FormatAttr<"Share",
  (ins Percent:$share, DefaultValuedParameter<"::mlir::Type", "$_builder.getI8Type()">:$unit),
  "`<` $share (`:` $unit^)? `>`">;

// The space after the mnemonic, which a short form has in some releases only.

def WordAttr : FormatAttr<"Word", (ins "int":$a), "`of` $a">;
def PairAttr : FormatAttr<"Pair", (ins "int":$a, "int":$b), "params">;
def BlankAttr : FormatAttr<"Blank", (ins "int":$a), "` ` $a">;
def TightAttr : FormatAttr<"Tight", (ins "int":$a), "`` `[` $a `]`">;
def PerhapsAttr : FormatAttr<"Perhaps", (ins MaybeInt:$a), "(`(` $a^ `)`)?">;
def ShortAttr : FormatAttr<"Short", (ins "SeasonAttr":$a, WordAttr:$b, BlankAttr:$c), "`<` $a `,` $b `,` $c `>`">;

#ifdef SINCE_23
def ArraysAttr : FormatAttr<"Arrays",
  (ins ArrayRefParameter<"int">:$a, OptionalArrayRefParameter<"int">:$b, OptionalArrayRefParameter<"int">:$c),
  "`<` struct(params) `>`">;
#endif

#ifdef SINCE_24
def Chores : I32BitEnum<"Chores", "chores", [I32BitEnumCaseBit<"dig", 0>, I32BitEnumCaseBit<"weed", 1>]> {
  let cppNamespace = "::garden";
  let separator = ", ";
}
def ChoresAttr : EnumAttr<Garden_Dialect, Chores, "chores">;
def RotaAttr : FormatAttr<"Rota",
  (ins EnumAttrParameter<ChoresAttr>:$all, EnumAttrParameter<ChoresAttr>:$first, EnumAttrParameter<ChoresAttr>:$last),
  "`<` $all `:` struct($first, $last) `>`">;
def PlanAttr : FormatAttr<"Plan",
  (ins EnumAttrParameter<SeasonAttr>:$sow, OptionalEnumAttrParameter<SowingAttr>:$prune,
       DefaultValuedEnumAttrParameter<SeasonAttr, "SeasonAttr::get($_ctxt, Season::Autumn)">:$reap),
  "`<` struct(params) `>`">;
#endif
