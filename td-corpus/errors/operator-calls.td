defvar a = !add(1);
//~ 12: error: `!add` takes 2 or more operands, but is given 1
defvar b = !sub(1, 2, 3);
//~ 12: error: `!sub` takes 2 operands, but is given 3
defvar c = !not(1, 2);
//~ 12: error: `!not` takes 1 operand, but is given 2
defvar d = !substr("s");
//~ 12: error: `!substr` takes 2 to 3 operands, but is given 1
defvar e = !add<int>(1, 2);
//~ 17: error: `!add` takes no type
defvar f = !cast(1);
//~ 12: error: `!cast` needs a type, as in `!cast<T>(...)`
defvar g = !add(1 : 2);
//~ 17: error: the operands of `!add` are separated by `,`, not `:`
defvar h = !add(1, 2,);
//~ 12: error: expected another operand of `!add` after the last `,`
defvar i = !add(1, "s");
//~ 20: error: `!add` needs `int` here, but got `"s"` of type `string`
defvar j = !eq([1], [1]);
//~ 16: error: `!eq` needs a number, string or record here, but got `[1]` of type `list<int>`
defvar k = !lt(1, "s");
//~ 19: error: `!lt` needs `int` here, but got `"s"` of type `string`
defvar l = !size(1);
//~ 18: error: `!size` needs a list, string or dag here, but got `1` of type `int`
defvar m = !head("s");
//~ 18: error: `!head` needs a list here, but got `"s"` of type `string`
defvar n = !interleave([[1]], "");
//~ 24: error: `!interleave` needs a list of strings or numbers here, but got `[[1]]` of type `list<list<int>>`
defvar o = !range("s");
//~ 19: error: `!range` needs an `int` or a list here, but got `"s"` of type `string`
defvar p = !listconcat([1], ["s"]);
//~ 30: error: expected a list of `int`, but it holds `"s"` of type `string`
defvar q = !foreach(1, [1], 1);
//~ 21: error: `!foreach` needs a variable name here
defvar r = !foreach(x, [1], !foreach(x, [1], x));
//~ 38: error: `x` is already a field or an iteration variable
defvar s = !foldl(0, [1], total, x, "s");
//~ 37: error: `!foldl` needs the type of its start (`int`) here, but got `"s"` of type `string`
defvar t = !sort(x, [[1]], x);
//~ 28: error: `!sort` needs a number or string here, but got `x` of type `list<int>`
defvar u = !filter(x, 1, x);
//~ 23: error: `!filter` needs a list here, but got `1` of type `int`
def V { string s = !add(1, 2); }
//~ 20: error: expected `string`, but `!add` gives `int`
def W { int n = !listconcat([1], [2]); }
//~ 17: error: expected `int`, but `!listconcat` gives a list
