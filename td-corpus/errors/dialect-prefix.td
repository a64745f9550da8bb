// A name without its dialect's prefix, as C++ spells it.
class Shop_Op;
def Shop_PayOp : Shop_Op;
def Bank_PayOp : Shop_Op;
def Shop_Fast_SellOp : Shop_Op;
def A { Shop_Op op = PayOp; }
//~ 22: error: `PayOp` is not defined
//~ 22: help: did you mean `Bank_PayOp`?
//~ 22: help: did you mean `Shop_PayOp`?
def B : Op;
//~ 9: error: class `Op` is not defined
//~ 9: help: did you mean `Shop_Op`?
def C { Shop_Op op = SellOp; }
//~ 22: error: `SellOp` is not defined
