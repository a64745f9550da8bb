def op;
defvar byte = 0b10101010;
def BitList { bits<2> b = {1, "s"}; }
//~ 31: error: expected a bit, but got `"s"` of type `string`
def NoList { int n = [1]; }
//~ 22: error: expected `int`, but got a list
defvar mixed = [1, "s"];
//~ 20: error: `"s"` of type `string` cannot be in a list with elements of type `int`
defvar untyped = [];
//~ 18: error: the type of this list is unknown
//~ 18: help: state it, as in `[]<int>`
def Elements { list<int> l = ["s"]; }
//~ 31: error: expected a list of `int`, but it holds `"s"` of type `string`
def Stated { list<int> l = []<string>; }
//~ 28: error: expected a list of `int`, but got a list of `string`
def Grouping { int n = (1); }
//~ 25: error: a dag starts with its operator, such as the name of a def
//~ 25: help: parentheses always make a dag; they do not group
def Pasted { list<int> l = [1] # "s"; }
//~ 24: error: field `l` of `Pasted` cannot be resolved: only a list can be pasted to a list, not `"s"` of type `string`
defvar unset = ? # "s";
//~ 16: error: `?` cannot be pasted
def Right { bits<2> b = 0; string s = "s" # b{0}; }
//~ 45: error: a bit range cannot stand to the right of `#`
//~ 45: help: wrap it in `!cast<int>(...)`
defvar range = byte{-1};
//~ 21: error: a range needs known integers from 0 up, but got `-1` of type `int`
defvar noBits = "s"{0};
//~ 17: error: only `bits` and known integers have bit ranges, not `"s"` of type `string`
defvar outside = byte{8};
//~ 18: error: `{ 1, 0, 1, 0, 1, 0, 1, 0 }` of type `bits<8>` has no bit 8
defvar noElements = byte[0];
//~ 21: error: only a list has elements, not `{ 1, 0, 1, 0, 1, 0, 1, 0 }` of type `bits<8>`
defvar index = [1]["s"];
//~ 20: error: an index is an `int`, not `"s"` of type `string`
defvar noFields = byte.n;
//~ 24: error: `{ 1, 0, 1, 0, 1, 0, 1, 0 }` of type `bits<8>` has no field `n`
