class Kind;
class Label;
class Flag;
def Small : Kind;
def SmallLabel : Label;
def SmallFlag : Flag;
def Unrelated : Label;
class Maybe<Kind kind> { Kind inner = kind; }
//~ 18: note: the argument is declared here
class MaybeLabel<Label label> { Label inner = label; }
//~ 24: note: the argument is declared here
//~ 24: note: the argument is declared here
class MaybeFlag<Flag flag> { Flag inner = flag; }
class Many<Kind kind> { Kind inner = kind; }
//~ 17: note: the argument is declared here
//~ 17: note: the argument is declared here
class ManyLabel<Label label, int count> { Label inner = label; int size = count; }

def : Maybe<SmallLabel>;
//~ 13: error: template argument `kind` has type `Kind`, but is given `SmallLabel` of type `Label`
//~ 13: help: did you mean `MaybeLabel`, which takes such an argument?
//~ 13: help: `Maybe` would take `Small`
def : MaybeLabel<Small>;
//~ 18: error: template argument `label` has type `Label`, but is given `Small` of type `Kind`
//~ 18: help: did you mean `Maybe`, which takes such an argument?
//~ 18: help: `MaybeLabel` would take `SmallLabel`
defvar sibling = MaybeLabel<SmallFlag>;
//~ 29: error: template argument `label` has type `Label`, but is given `SmallFlag` of type `Flag`
//~ 29: help: did you mean `MaybeFlag`, which takes such an argument?
//~ 29: help: `MaybeLabel` would take `SmallLabel`
// `ManyLabel` needs another argument.
def : Many<SmallLabel>;
//~ 12: error: template argument `kind` has type `Kind`, but is given `SmallLabel` of type `Label`
//~ 12: help: `Many` would take `Small`
def : Many<Unrelated>;
//~ 12: error: template argument `kind` has type `Kind`, but is given `Unrelated` of type `Label`
