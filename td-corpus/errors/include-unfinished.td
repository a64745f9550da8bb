// A statement that an included file leaves unfinished is reported there.
//~ parts/unfinished.inc:2:11: error: expected a name, but the file ends
class Good;
include "parts/unfinished.inc"
//~ 9: note: included from here
//~ parts/open-loop.inc:2:23: error: expected a statement or `}`, but the file ends
//~ parts/open-loop.inc:1:26: note: this `{` is still open
def Tea : Good;
include "parts/open-loop.inc"
//~ 9: note: included from here
//~ parts/ends-in-loop.inc:1:25: error: expected a statement, but the file ends
def Coffee : Good;
include "parts/ends-in-loop.inc"
//~ 9: note: included from here
class Drink;
//~ 1: note: so this is taken instead, and fails: `class` is not allowed inside `foreach` or `if`
