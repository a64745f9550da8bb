// Every feature of ops' assembly formats.
include "Base.td"

class Fmt<string name, dag takes, dag gives, list<Trait> traits, string format>
    : Formatted<Format_Dialect, name, takes, gives, traits, format>;

// Literals and spaces.

def LiteralsOp : Fmt<"literals", (ins I32:$a), (outs), [], [{
  `word` `(` `:` `,` `=` `<` `>` `)` `[` `{` `}` `]` `?` `+` `*` `->` `...` `_` `a.b$c` `<` $a `>`
  `tight` `` `:` ` ` ` ` `(` `\n` `end` `[` attr-dict `]`
}]>;
#ifdef SINCE_22
def MinusOp : Fmt<"minus", (ins UnitAttr:$twice), (outs), [], "`-` (`-` $twice^)? attr-dict">;
#endif

// Operands and types.

def OperandsOp : Fmt<"operands",
  (ins Box:$one, Optional<AnyType>:$maybe, Variadic<Box>:$many,
       VariadicOfVariadic<AnyType, "sizes">:$groups, DenseI32ArrayAttr:$sizes),
  (outs Box:$full, AnyTensor:$tensor, Optional<AnyType>:$extra, Variadic<AnyType>:$rest),
  [AttrSizedOperandSegments, AttrSizedResultSegments], [{
  $one `[` $maybe `]` `[` $many `]` $groups attr-dict `:` type($one) `[` type($maybe) `]`
  (`many` type($many)^)? `groups` type($groups) `->` qualified(type($full)) `,` type($tensor)
  `[` type($extra) `]` (`rest` type($rest)^)?
}]>;
def FunctionalOp : Fmt<"functional", (ins AnyType:$a, Variadic<AnyType>:$b), (outs Variadic<AnyType>), [],
  "operands attr-dict `:` functional-type(operands, results)">;
def FunctionalPartsOp : Fmt<"functional_parts", (ins AnyType:$a, Variadic<AnyType>:$b),
  (outs AnyType:$r, Optional<AnyType>:$s), [],
  "$a `(` $b `)` attr-dict `:` functional-type($a, $r) (`and` functional-type($b, $s)^)?">;
def AllTypesOp : Fmt<"all_types", (ins AnyType:$a, Optional<AnyType>:$b), (outs AnyType, AnyType), [],
                     "$a $b attr-dict `:` type(operands) `->` type(results)">;
def AllOperandsOp : Fmt<"all_operands", (ins AnyType:$a, I32:$b, Variadic<AnyType>:$c), (outs), [],
                        "operands attr-dict `:` type($a) `,` type($c)">;
def OneOperandOp : Fmt<"one_operand", (ins AnyType:$a), (outs), [], "operands attr-dict `:` type($a)">;
def UncountedOp : Fmt<"uncounted", (ins Variadic<AnyType>:$a, Variadic<AnyType>:$b), (outs),
  [AttrSizedOperandSegments], "operands attr-dict `:` type(operands)">;

// Types that are not written.

def BuildableOp : Fmt<"buildable", (ins I32:$a, Optional<Index>:$b, Variadic<I32>:$c), (outs I1, F32),
  [AttrSizedOperandSegments], "$a `[` $b `]` `(` $c `)` attr-dict">;
def SameOp : Fmt<"same", (ins AnyType:$a, Variadic<AnyType>:$b), (outs AnyType:$r),
  [SameOperandsAndResultType], "$a `(` $b `)` attr-dict `:` type($r)">;
def SameListOp : Fmt<"same_list", (ins Variadic<AnyType>:$a), (outs AnyType:$r),
  [SameOperandsAndResultType], "operands attr-dict `:` type($r)">;
def SameOperandsOp : Fmt<"same_operands", (ins AnyType:$a, AnyType:$b), (outs I1),
                         [SameTypeOperands], "operands attr-dict `:` type($b)">;
def ConstantOp : Fmt<"constant", (ins TypedAttrInterface:$value), (outs AnyType:$r),
                     [AllTypesMatch<["value", "r"]>], "attr-dict $value">;
def MatchListsOp : Fmt<"match_lists", (ins Variadic<AnyType>:$a), (outs Variadic<AnyType>:$r),
  [AllTypesMatch<["a", "r"]>], "$a attr-dict `:` type($a)">;
def UnboxOp : Fmt<"unbox", (ins Box:$box, Optional<AnyType>:$fallback), (outs AnyType:$r), [
  TypesMatchWith<"content", "box", "r", "::llvm::cast<BoxType>($_self).getContent()">,
  OptionalTypesMatchWith<"content", "box", "fallback", "::llvm::cast<BoxType>($_self).getContent()">
], "$box (`or` $fallback^)? attr-dict `:` qualified(type($box))">;
def BoxEachOp : Fmt<"box_each", (ins Variadic<AnyType>:$boxes), (outs Variadic<AnyInteger>:$r), [
  RangedTypesMatchWith<"boxes", "r", "boxes",
    "::llvm::map_range($_self, [](::mlir::Type t) { return BoxType::get(t.getContext(), t); })">
], "$boxes attr-dict `:` type($r)">;
#ifdef SINCE_21
def ElementsOp : Fmt<"elements", (ins Variadic<AnyType>:$parts), (outs AnyStaticShapeTensor:$r),
  [ShapedTypeMatchesElementCountAndTypes<"r", "parts">], "$parts attr-dict `:` type($r)">;
#endif
def InferOp : Fmt<"infer", (ins AnyType:$a, OptionalAttr<TypeAttr>:$to), (outs AnyType),
  [InferTypeOpAdaptor], "$a (`as` $to^)? `with` attr-dict `:` type($a)">;

// Attributes.

def AttributesOp : Fmt<"attributes",
  (ins I32Attr:$number, AnyAttr:$any, StrAttr:$text, TypeAttr:$type, FlatSymbolRefAttr:$callee,
       SymbolNameAttr:$label, DenseI64ArrayAttr:$dense, Tag:$tag, Tag:$full_tag, DayAttr:$day,
       OptionalAttr<ArrayAttr>:$list, DefaultValuedAttr<I32Attr, "4">:$unnamed,
       DefaultValuedOptionalAttr<StrAttr, "\"x\"">:$note, UnitAttr:$flag), (outs), [], [{
  $number `,` $any `,` $text `,` $type `,` $callee `,` $label `,` $dense `,` $tag `,`
  qualified($full_tag) `,` $day `,` ($list^)? `end` attr-dict-with-keyword
}]>;
def AnchoredDefaultsOp : Fmt<"anchored_defaults",
  (ins DefaultValuedOptionalAttr<I32Attr, "1">:$grouped,
       DefaultValuedOptionalAttr<I32Attr, "1">:$listed), (outs I32:$out), [],
  "(`grouped` $grouped^)? oilist(`listed` $listed) attr-dict `:` functional-type(operands, results)">;
#ifndef SINCE_23
def UnguardedOp : Fmt<"unguarded", (ins OptionalAttr<ArrayAttr>:$list), (outs), [], "$list `end` attr-dict">;
#endif
def EnumsOp : Fmt<"enums",
  (ins Size:$size, Tone:$tone, Extras:$extras, OptionalAttr<Size>:$first,
       DefaultValuedAttr<Tone, "Tone::Dark">:$second, OptionalAttr<Tone>:$third,
       DefaultValuedAttr<DayAttr, "Day::Mon">:$day), (outs), [],
  "$size $tone $extras `(` ($first^)? `)` `(` ($second^)? `)` (`tone` $third^)? (`on` $day^)? attr-dict">;

// Properties.

#ifdef SINCE_20
// `maybe` is last: before 22, mlir-tblgen writes no bytecode after an absent `OptionalProp`.
def PropertiesOp : Fmt<"properties",
  (ins I32Prop:$count, StringProp:$name, DefaultValuedProp<I64Prop, "3">:$limit, UnitProp:$fast,
       BoolProp:$twice, OptionalProp<I32Prop>:$maybe),
  (outs), [], [{
  $count `,` $name `[` ($limit^)? `]` (`fast` $fast^)? (`maybe` $maybe^)?
  custom<YesNo>($twice, ref($name)) attr-dict
}]>;
def PropertyClausesOp : Fmt<"property_clauses", (ins UnitProp:$quiet, DefaultValuedProp<I32Prop, "0">:$limit),
  (outs), [], "oilist(`quiet` $quiet | `limit` $limit) attr-dict">;
#endif
#ifdef SINCE_21
def MorePropertiesOp : Fmt<"more_properties", (ins IntArrayProp<I32Prop>:$list, EnumProp<Day>:$day),
                           (outs), [], "$list $day attr-dict">;
#endif
def DefaultPropertyOp : Fmt<"default_property", (ins Three:$limit), (outs), [], "prop-dict attr-dict">;
def DefaultInDictOp : Fmt<"default_in_dict", (ins DefaultValuedAttr<I32Attr, "2">:$step), (outs), [],
  "prop-dict attr-dict">;
def SizedDictOp : Fmt<"sized_dict", (ins Variadic<I32>:$a, Variadic<I32>:$b, I32Attr:$count), (outs),
  [AttrSizedOperandSegments], "`(` $a `)` `(` $b `)` prop-dict attr-dict">;
#ifdef SINCE_20
def NoPropertiesOp : Fmt<"no_properties", (ins), (outs), [], "prop-dict attr-dict `end`">;
def PropDictOp : Fmt<"prop_dict",
  (ins Variadic<I32>:$a, Variadic<I32>:$b, I32Prop:$shown, I32Attr:$shown_attr, StringProp:$name,
       DefaultValuedProp<I64Prop, "3">:$limit, I32Attr:$count, OptionalAttr<StrAttr>:$note,
       DefaultValuedAttr<I32Attr, "2">:$step), (outs), [AttrSizedOperandSegments],
  "`(` $a `)` `(` $b `)` $shown $shown_attr prop-dict attr-dict">;
#endif

// Optional groups.

def GroupsOp : Fmt<"groups",
  (ins Variadic<AnyType>:$values, Optional<I32>:$maybe, UnitAttr:$yes, UnitAttr:$no, UnitAttr:$unit,
       DefaultValuedAttr<I32Attr, "1">:$step, OptionalAttr<SymbolNameAttr>:$label,
       OptionalAttr<Tag>:$tag, OptionalAttr<I32Attr>:$inner, OptionalAttr<I32Attr>:$twice),
  (outs Optional<AnyType>:$r), [AttrSizedOperandSegments], [{
  ($label^)? `(` ($values^ `:` type($values))? `)` (`yes` $yes^):(`not_yes`)? (`not_no`):(`no` $no^)?
  `[` ($maybe^ `given`):(`nothing`)? `]` `[` ($unit^)? `]` (`step` $step^)?
  (`tag` $tag^ (`inner` $inner^)?)? `[` (custom<MaybeDoubled>($twice)^ `twice`)? `]`
  (`` `->` type($r)^)? attr-dict
}]>;
def ClausesOp : Fmt<"clauses",
  (ins UnitAttr:$fast, Variadic<AnyType>:$values, Optional<I32>:$maybe,
       DefaultValuedAttr<Size, "Size::Small">:$size, OptionalAttr<I32Attr>:$count,
       OptionalAttr<I32Attr>:$twice, OptionalAttr<StrAttr>:$late),
  (outs), [AttrSizedOperandSegments], [{
  oilist(`fast` $fast | `values` `(` $values `:` type($values) `)` | `size` $size
       | `count` $count (`from` $maybe^)? | `twice` custom<Doubled>($twice))
  oilist(`late` $late) attr-dict
}]>;

// Regions and successors.

def YieldOp : Fmt<"yield", (ins Variadic<I32>:$values), (outs), [Terminator], "$values attr-dict"> {
  let builders = [OpBuilder<(ins), "return;">];
}
class WithRegions<string name, list<Trait> traits, string format> : Fmt<name, (ins), (outs), traits, format> {
  let regions = (region AnyRegion:$body, AnyRegion:$other, VariadicRegion<AnyRegion>:$more);
}
defvar eachRegion = "$body `[` ($other^ `other`)? `]` (`more` $more^)? attr-dict-with-keyword";
def RegionsOp : WithRegions<"regions", [], eachRegion>;
def ImplicitOp : WithRegions<"implicit", [SingleBlockImplicitTerminator<"YieldOp">], eachRegion>;
def SingleBlockOp : WithRegions<"single_block", [SingleBlock, NoTerminator], eachRegion>;
def AllRegionsOp : WithRegions<"all_regions", [SingleBlockImplicitTerminator<"YieldOp">], "regions attr-dict">;
class WithSuccessors<string name, string format> : Fmt<name, (ins), (outs), [Terminator], format> {
  let successors = (successor AnySuccessor:$next, VariadicSuccessor<AnySuccessor>:$others);
}
def BranchOp : WithSuccessors<"branch", "$next `[` $others `]` attr-dict">;
def AllSuccessorsOp : WithSuccessors<"all_successors", "successors attr-dict">;

// Custom directives. Formats.cpp pins the type of each parameter.

def CustomValuesOp : Fmt<"custom_values",
  (ins AnyType:$one, Optional<AnyType>:$maybe, Variadic<AnyType>:$many,
       VariadicOfVariadic<AnyType, "sizes">:$groups, DenseI32ArrayAttr:$sizes, I32Attr:$twice),
  (outs AnyType:$r), [AttrSizedOperandSegments], [{
  custom<Values>($one, $maybe, $many, $groups) `:`
  custom<Types>(type($one), type($maybe), type($many), type($groups)) custom<Doubled>($twice)
  custom<Summary>(ref($maybe), ref(type($one)), ref(type($maybe)), ref(type($many)), ref($twice))
  custom<Defaulted>(type($r), "$_builder.getIntegerType(7)", "$_ctxt", "\"as\"")
  custom<Dictionary>(attr-dict)
}]>;
def CustomBlocksOp : Fmt<"custom_blocks", (ins Count:$count), (outs), [Terminator], [{
  custom<Blocks>($body, $more, $next, $others) custom<Count>(prop-dict) attr-dict
}]> {
  let regions = (region AnyRegion:$body, VariadicRegion<AnyRegion>:$more);
  let successors = (successor AnySuccessor:$next, VariadicSuccessor<AnySuccessor>:$others);
}
