// `!and(0, x)` does not wait for `x`, so the record is made where the multiclass is defined.
class Lamp<int level> { int watts = level; }
multiclass Room {
  def _light : Lamp<1> { Lamp spare = Lamp<!and(0, watts)>; }
}
def Porch { Lamp lamp = Lamp<2>; }
defm Hall : Room;
