include "Shop.td"

class Call<string text, int returns = 1> : NativeCodeCall<text, returns>;
class Holds<string text> : Constraint<CPred<text>>;

// Sources
def Nested : Pat<(TwoOp (KeepOp (WrapOp:$inner I32:$x)), (CountOp $_), Rule<"nested">), (MixOp $inner, $x)>;
def Twice : Pat<(TwoOp $x, (KeepOp $x), Rule<"twice">), (KeepOp $x)>;
def Either : Pat<(OneOp (MixOp (either I32:$x, (CountOp $y))), Rule<"either">), (MixOp $x, $y)>;
def EitherInEither : Pat<(OneOp (MixOp (either (MixOp (either $x, (EmptyOp))), (WrapOp $y))), Rule<"eithers">),
                         (MixOp $x, $y)>;
def Elements : Pat<(OneOp (BagOp (variadic:$all $x, (WrapOp $y), $x)), Rule<"variadic">),
                   (MixOp (BoxOp $all), (BoxOp (variadic $y, $x)))>;
def Captured : Pat<(OneOp (Call<"priceOf($_self, &$0, $1)"> I32Attr:$price, I32:$value), Rule<"captured">),
                   (MixOp (PriceOp $price), $value)>;
def Beside : Pat<(TwoOp (Call<"priceOf($_self, &$0, $1)"> AnyAttr, $_), (KeepOp $x), Rule<"beside">), (KeepOp $x)>;
def Results : Pat<(OneOp (PairOp:$pair $_), Rule<"results">), (MixOp $pair__1, $pair__0)>;
#ifdef SINCE_21
def Perhaps : Pat<(OneOp (MaybeOp $x), Rule<"optional">), (KeepOp (MaybeOp $x))>;
#endif

// Constraints
def Constrained : Pat<(TwoOp:$root $x, (PairOp:$pair $_), Rule<"constraints">), (KeepOp $x),
  [(I32 $x), (HasNoUseOf:$pair__1), (Holds<"$0.getType() == $1.getType()"> $x, $root),
   (Holds<"$0.getType() == $_builder.getI32Type()"> $pair__0)]>;

// Attributes and properties
def : Pat<(TagOp ConstantAttr<I32Attr, "1">, $note, $shelf, $fresh, $size),
          (LabelOp $shelf, $note, ConstantAttr<I32Attr, "2">, $fresh, $size)>;
def : Pat<(TagOp ConstantAttr<I32Attr, "2">:$amount, IsNullAttr:$note, $_, $_, Small),
  (LabelOp $amount, $note, Call<"doubled($_builder, $_self)">:$amount, ConstUnitAttr, Large)>;
def : Pat<(TagOp ConstantAttr<I32Attr, "3">:$amount, StrAttr:$note, ConstantAttr<I32Attr, "7">, ConstUnitAttr:$fresh, $size),
  (KeepOp (LabelOp (Call<"doubled($_builder, $0)"> $amount), $note, $amount, $fresh, $size))>;
#ifdef SINCE_21
def : Pat<(OldOp ConstantProp<I64Prop, "1">:$count, $title), (NewOp $title, $count)>;
def : Pat<(OldOp $count, PropConstraint<CPred<"$_self.empty()">>),
          (KeepOp (NewOp ConstantProp<StringProp, "\"none\"">, (Call<"$0 + 1"> $count))),
          [(Holds<"$0 > 1"> $count)]>;
#endif
def : Pat<(FromOp $amount, $note), (ToOp (Call<"doubled($_builder, $0)"> $amount), $note)>;

// Results
def Forward : Pat<(OneOp $x, Rule<"forward">), (replaceWithValue $x)>;
def Builders : Pat<(OneOp $x, Rule<"builders">),
  (BagOp (variadic $x)), [], [(NoteOp (WrapOp $x)), (NoteOp (CountOp $x)), (NoteOp (CustomOp $x, (Call<"\"12\"">)))]>;
def Typed : Pat<(OneOp $x, Rule<"returnType">),
  (MixOp (KeepOp $x, (returnType $x)),
         (SplitOp:$split__1 $x, Rule<"none">,
           (returnType "$_builder.getF64Type()", (Call<"$_builder.getTupleType($0.getType())"> $x))))>;
def Shared : Pat<(OneOp $x, Rule<"shared">), (MixOp $count, (CountOp:$count $x))>;
def Auxiliary : Pattern<(OneOp $x, Rule<"auxiliary">), [(CountOp:$count $x), (NoteOp $count), (KeepOp $count)]>;
def Whole : Pat<(SplitOp $x, Rule<"whole">), (PairOp $x)>;
def Each : Pattern<(SplitOp $x, Rule<"each">), [(KeepOp $x), (MixOp $x, $x)]>;
def Swapped : Pattern<(SplitOp $x, Rule<"swapped">), [(PairOp:$pair__1 $x), (replaceWithValue $pair__0)]>;
def Spilled : Pat<(SpillOp $items), (ScatterOp (Call<"$0.drop_front()"> $items))>;
def Erased : Pattern<(DropOp (EmptyOp)), []>;
def Noted : Pat<(DropOp (WrapOp $x)), (NoteOp $x)>;

// C++ in results
def Placeholders : Pat<(TwoOp $x, $y, Rule<"placeholders">),
  (Call<"$_builder.create<BoxOp>($_loc, ::mlir::ValueRange{$1..., $0})"> $x, $y, (CountOp $y))>;
def Variables : Pat<(TwoOp:$root $x, $y, Rule<"variables">),
  (Call<"rewriter.create<BagOp>(odsLoc, op0->getResult(0).getType(), ::mlir::ValueRange{root.getRight(), x.front(), castedOp0.getLeft()})">)>;
def Returns : Pat<(SplitOp $x, Rule<"returns">), (Call<"$_builder.create<PairOp>($_loc, $0).getResults()", 2> $x)>;
def Picked : Pat<(OneOp $x, Rule<"picked">),
  (MixOp (Call<"$_builder.create<PairOp>($_loc, $0).getResults()", 2>:$both__1 $x), $both__0)>;
def Listed : Pat<(OneOp $x, Rule<"listed">), (BagOp (Call<"{$0, $0}"> $x))>;
def Supplemental : Pat<(OneOp:$old $x, Rule<"supplemental">), (KeepOp:$fresh $x), [],
  [(NativeCodeCallVoid<"$1->setAttr(\"was\", $0->getAttr(\"rule\"))">
    (Call<"$0.getOwner()"> $old), (Call<"$0.getOwner()"> $fresh))]>;

// Locations
def Places : Pat<(TwoOp:$root (KeepOp:$kept $x), $y, Rule<"location">),
  (MixOp (CountOp (CountOp $x, (location "a name")), (location $kept)),
         (Call<"$_builder.create<CountOp>($_loc, $0)"> (CountOp $y, (location $x, $root)), (location $y)),
         (location "why", $x, $y))>;

// Benefits, and among equals the order of the names
def Order10 : Pat<(OneOp $x, Rule<"order">), (KeepOp $x)>;
def Order9 : Pat<(OneOp $x, Rule<"order">), (WrapOp $x)>;
def Larger : Pat<(OneOp (WrapOp $x), Rule<"order">), (MixOp $x, $x)>;
def Raised : Pat<(OneOp I64:$x, Rule<"order">), (BagOp (variadic $x)), [], [], (addBenefit 2)>;
def Lowered : Pat<(OneOp (CountOp $x), Rule<"order">), (MixOp $x, $x), [], [], (addBenefit -2)>;
