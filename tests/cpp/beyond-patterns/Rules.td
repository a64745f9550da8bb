include "Shop.td"

def AfterAttribute : Pat<(KindOp ConstantAttr<I32Attr, "0">, (either $item, (EmptyOp))), (KeepOp $item)>;

def Noisy : Constraint<CPred<"(::llvm::outs() << \"// the constraint ran\\n\", bool($0))">>;
def Equal : Pat<(TwoOp $item, $item, Rule<"equal">), (KeepOp $item), [(Noisy $item)]>;
def SameDag : Pat<(TwoOp (KeepOp $x), (KeepOp $x), Rule<"same dag">), (WrapOp $x)>;
def Ranges : Pat<(TwoOp (BagOp $items), (BoxOp $items), Rule<"ranges">), (BagOp $items)>;

def Second : Pat<(OneOp (PairOp:$pair__1 $_), Rule<"second">), (KeepOp $pair__0, (location $pair))>;
def Each : Pat<(OneOp (BagOp I32:$items), Rule<"each">), (BoxOp $items), [(I32 $items)]>;
def Element : Pat<(OneOp (BagOp (variadic $x, I64:$y)), Rule<"element">), (MixOp $y, $x)>;

def NestedInVariadic : Pat<(TwoOp $a, $b, Rule<"nested">), (BagOp (variadic (WrapOp $b), $a))>;
def Single : Pat<(OneOp $item, Rule<"single">), (BagOp $item)>;
def Pack : Pat<(OneOp (PairOp:$pair $_), Rule<"pack">), (BagOp $pair)>;
def Groups : Pat<(OneOp (MaybeOp:$maybe $x), Rule<"groups">), (GroupsOp (variadic $maybe, $x, $maybe), $x, $maybe)>;

def Sorted : Pattern<(SortOp (WrapOp $x)), [(SortOp:$again $x)], [], [(NoteOp (MaybeOp $again__0))]>;

#ifdef SINCE_21
def Returned : Pattern<(OneOp (NativeCodeCall<"($0 = 5, ::mlir::success($_self))"> I64Prop:$count), Rule<"returned">),
  [(NativeCodeCall<"$_builder.create<OldOp>($_loc, $0, \"\").getOperation() // a comment"> $count),
   (NativeCodeCallVoid<"::llvm::outs() << \"// the last result ran\\n\"">)]>;
#else
// A property is no constraint in these releases, so C++ captures an attribute.
def Returned : Pattern<
  (OneOp (NativeCodeCall<"($0 = $_builder.getI64IntegerAttr(5), ::mlir::success($_self))"> I64Attr:$count),
         Rule<"returned">),
  [(NativeCodeCall<"oldWith($_builder, $_loc, $0) // a comment"> $count),
   (NativeCodeCallVoid<"::llvm::outs() << \"// the last result ran\\n\"">)]>;
#endif
def Five : Pat<(OneOp $x, Rule<"five">), (KeepOp $x), [(Constraint<CPred<"::llvm::all_equal({$0...})">> $x, $x, $x, $x, $x)]>;

def Names : Pat<(TwoOp:$op0 (KeepOp:$rewriter $new), $odsLoc, Rule<"names">),
                (MixOp:$return $new, $odsLoc, (location "a \"name\""))>;
def Stale : Pat<(TwoOp (either (KeepOp (WrapOp $x)), I64:$y), Rule<"stale">), (MixOp $x, $y)>;

// In the input both operands of each `shop.mix` are the one before it, so 2^40 orders could be tried.
defvar chain = !foldl((EmptyOp:$end), !range(40), inner, _, (MixOp (either inner, $_)));
def Chain : Pat<(OneOp chain, Rule<"chain">), (KeepOp $end, (location $end))>;

// Before MLIR 21 no builder takes all properties, and before 20 none takes any.
def Replaced : Pat<(OldOp $count, $title), (NewOp $title, $count)>;
def Inner : Pat<(NewOp $title, $count), (KeepOp (OldOp $count, $title))>;
