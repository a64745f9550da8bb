// Every form of `foreach`.
class Seat<int n> { int number = n; }
foreach i = [3, 1] in def List#i : Seat<i>;
foreach i = 0...2 in def Dots#i : Seat<i>;
foreach i = 2-1 in def Down#i : Seat<i>;
foreach i = {0, 4...5, 8-9} in def Pieces#i;
foreach i = 6 in def Single#i;
foreach i = []<int> in def Never#i;
foreach row = ["a", "b"] in {
  defvar upper = !toupper(row);
  foreach n = !range(!size(row # row)) in def upper#n : Seat<n> { string text = row # n; }
}
foreach seat = [List1, List3] in def Next#seat : Seat<!add(seat.number, 1)>;
foreach pair = [[1, 2], [3]] in foreach n = pair in def Flat#n;
defvar last = 1;
foreach i = 0...last in def : Seat<i>;
