// `include` splices tokens wherever it stands, and a guard makes a second one harmless.
include "parts/guarded.inc"
include "parts/guarded.inc"
#ifdef GUARDED_INC
def Spliced : Guarded {
  include "parts/fields.inc"
  list<int> numbers = [include "parts/numbers.inc", 3];
}
#endif
let depth = 2 in { include "parts/def.inc" }
