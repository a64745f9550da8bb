// An `else` belongs to the nearest `if`, also through `let` and `foreach`.
class Marked { int mark = 0; }
foreach a = [0, 1] in foreach b = [0, 1] in {
  if a then if b then def Both#a#b; else def OnlyA#a#b;
  if a then { if b then def Braced#a#b; } else def NotA#a#b;
  if a then let mark = 1 in if b then def Let#a#b : Marked; else def LetElse#a#b : Marked;
  if a then foreach c = [7] in if b then def Loop#a#b#c; else def LoopElse#a#b#c;
  if !and(a, b) then def First#a#b; else if a then def Second#a#b; else def Third#a#b;
}
