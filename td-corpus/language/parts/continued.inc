class Good { int price = 1; }
include "parts/opens-block.inc"
def Cake : Good; }
include "parts/opens-def.inc"
Good;
include "parts/ends-in-let.inc"
def Tea : Good;
include "parts/opens-list.inc"
2] in def Cup#size : Good;
