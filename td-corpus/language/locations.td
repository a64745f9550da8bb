// In `!locs`, a def gets the line of each `defm` that copied it, unless it stands in a loop.
multiclass Inner<int n> {
  def _plain;
  if n then def _chosen;
  foreach i = !range(n) in def _#i;
}
multiclass Outer<int n> {
  defm _in : Inner<n>;
}
defm A : Outer<1>;
foreach n = [1] in
  defm B : Inner<n>;
