// The error stands at the user's own line, and each step from there to the fault has a note.
class Share<int kids> { int each = !div(12, kids); }
//~ 29: note: field `each` is set here
//~ 29: note: field `each` is set here
class Party<int guests> : Share<!sub(guests, 1)>;
//~ 27: note: through class `Share`
multiclass Week<int guests> {
  def _sunday : Party<guests>;
//~ 17: note: through class `Party`
}
multiclass Year<int guests> {
  defm _may : Week<guests>;
//~ 15: note: through multiclass `Week`
}
foreach guests = [2, 1] in
//~ 9: note: in the `foreach` iteration for `1`
  defm Home#guests : Year<guests>;
//~ 22: error: division by zero in `!div(12, 0)`
class Bill<int kids> { int total = Share<kids>.each; }
//~ 28: note: field `total` is set here
//~ 36: note: through class `Share`
def Lunch : Bill<0>;
//~ 13: error: division by zero in `!div(12, 0)`
