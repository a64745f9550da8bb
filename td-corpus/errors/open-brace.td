multiclass M {
//~ 14: note: this `{` is still open
  def A { int n = 1; }
//~ 23: error: expected a statement or `}`, but the input ends
