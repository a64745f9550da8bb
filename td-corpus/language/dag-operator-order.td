// Where a dag is written, its operator is evaluated first. Under substitution it comes last.
class Stir<int times> { int count = times; }
class Pour<int cups> { int count = cups; }
def Direct { dag steps = (Stir<1> Pour<1>); }
foreach n = [2] in
  def Looped { dag steps = (Stir<n> Pour<n>, (Stir<!add(n, 1)> Pour<!add(n, 1)>)); }
