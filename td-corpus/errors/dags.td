class C; def add; def mul;
defvar a = !con((add), (mul));
//~ 12: error: `!con` needs dags with one operator, but got `add` and `mul`
defvar b = !getdagop<int>((add));
//~ 12: error: `!getdagop` gives a record, not `int`
defvar c = !getdagop<C>((add));
//~ 12: error: `!getdagop` expected `C`, but the operator is `add` (a record of no class)
defvar d = !getdagarg<int>((add 1), 1);
//~ 12: error: `!getdagarg` finds no argument `1` in `(add 1)`
defvar e = !getdagarg<int>((add 1:$a), "b");
//~ 12: error: `!getdagarg` finds no argument `"b"` in `(add 1:$a)`
defvar f = !setdagarg((add 1), [0], 2);
//~ 32: error: `!setdagarg` needs a position or a name here, but got `[0]` of type `list<int>`
defvar g = !setdagname((add 1), 0, 2);
//~ 36: error: `!setdagname` needs a name here, but got `2` of type `int`
defvar h = !dag(add, 1, ["a"]);
//~ 22: error: `!dag` needs a list here, but got `1` of type `int`
defvar i = !dag(add, [1], [2]);
//~ 27: error: `!dag` needs a list of names here, but got `[2]` of type `list<int>`
