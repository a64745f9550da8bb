class C { int n = 0; bits<4> b = 0; list<int> l = []; }
def WrongType : C { let n = "text"; }
//~ 29: error: field `n` has type `int`, but is given `"text"` of type `string`
def TooBig : C { let b = 16; }
//~ 22: error: field `b` of `TooBig` cannot be resolved: `16` does not fit in `bits<4>`
def WrongWidth : C { let b = 0b101; }
//~ 30: error: field `b` has type `bits<4>`, but is given `{ 1, 0, 1 }` of type `bits<3>`
def NotABit { bit b = 2; }
//~ 19: error: field `b` of `NotABit` cannot be resolved: `2` does not fit in `bit`
def Itself : C { let n = n; }
//~ 26: error: field `n` is set to itself
//~ 26: help: a field name means the field's final value
def NoBits : C { let n{0} = 1; }
//~ 29: error: cannot set single bits of `n` of type `int` this way
def Count : C { let b{1...0} = 0b111; }
//~ 32: error: 2 bits of `b` are set, but the value is `{ 1, 1, 1 }` of type `bits<3>`
def Outside : C { let b{4} = 1; }
//~ 30: error: `b` has 4 bits, so there is no bit 4
def SetTwice : C { let b{1, 1} = 0b11; }
//~ 34: error: bit 1 of `b` is set twice
def Append : C { let append n = 1; }
//~ 33: error: only a list, string or dag can be added to, but `n` is `int`
def AppendType : C { let append l = "s"; }
//~ 37: error: field `l` has type `list<int>`, but is given `"s"` of type `string`
def Mode : C { let apend l = [1]; }
//~ 20: error: expected `append`, `prepend` or one name, found `apend`
//~ 20: help: did you mean `append`?
def Negative { bits<-1> b; }
//~ 16: error: the width of `bits` cannot be negative
def Plain;
def WrongClass { C c = Plain; }
//~ 24: error: field `c` has type `C`, but is given `Plain` (a record of no class)
